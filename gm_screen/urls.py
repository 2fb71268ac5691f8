from django.urls import path

from gm_screen import aids, joining, printing, roster, setup, table

urlpatterns = [
    path("p/new/", joining.new_party, name="new-party"),
    path("p/<slug:id>/", table.table, name="party"),
    path("p/<slug:id>/aid", aids.use_aid, name="party-aid"),
    path("p/<slug:id>/roster/", roster.roster, name="party-roster"),
    path("p/<slug:id>/setup/", setup.setup, name="party-setup"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("co-gm/<slug:token>/", joining.join_as_gm, name="join-as-gm"),
    path("p/<slug:id>/party.pdf", printing.party_pdf, name="party-pdf"),
]
