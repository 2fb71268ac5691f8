from django.urls import path

from builder import paper, starting, views

urlpatterns = [
    path("new/", starting.new, name="new"),
    path("paper/", paper.paper, name="paper"),
    path("c/<slug:id>/build/", views.resume, name="build"),
    path("c/<slug:id>/build/<slug:step>/", views.step, name="step"),
    path("c/<slug:id>/advance/", views.advance, name="advance"),
]
