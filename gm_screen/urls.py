from django.urls import path

from gm_screen import printing

urlpatterns = [
    path("p/<slug:id>/party.pdf", printing.party_pdf, name="party-pdf"),
]
