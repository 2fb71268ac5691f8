from django.urls import include, path

from effortless import home
from effortless.admin.site import site as admin

urlpatterns = [
    path("", home.home, name="home"),
    path("admin/", admin.urls),
    path("", include("effortless.people.urls")),
    path("", include("sheets.urls")),
    path("", include("builder.urls")),
    path("", include("compendium.urls")),
    path("", include("gm_screen.urls")),
]

handler400 = "effortless.errors.bad_request"
handler403 = "effortless.errors.forbidden"
handler404 = "effortless.errors.not_found"
handler500 = "effortless.errors.server_error"
