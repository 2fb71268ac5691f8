from django.urls import path

from compendium import views

urlpatterns = [
    path("compendium/", views.browse, name="compendium"),
    path("compendium/<slug:kind>/<str:id>/", views.entry, name="entry"),
]
