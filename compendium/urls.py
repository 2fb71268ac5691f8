from django.urls import path, re_path

from compendium import aids, views
from compendium.homebrew import editor, packs

urlpatterns = [
    path("compendium/", views.browse, name="compendium"),
    path("compendium/aids-of/<slug:id>/", aids.pack, name="aid-pack"),
    re_path(r"^compendium/(?P<kind>aid|table)/(?P<id>[^/]+)/$", aids.aid, name="aid"),
    path("compendium/<slug:kind>/<str:id>/", views.entry, name="entry"),
    path("compendium/<slug:kind>/<str:id>/copy/", packs.copy_entry, name="copy-entry"),
    path("homebrew/", packs.shelf, name="homebrew"),
    path("homebrew/import/", packs.import_pack, name="import-pack"),
    path("homebrew/<slug:id>/", packs.pack, name="pack"),
    path("homebrew/<slug:id>/export/", packs.export_pack, name="export-pack"),
    path("homebrew/<slug:id>/<slug:kind>/<slug:entry_id>/", editor.edit, name="edit-entry"),
]
