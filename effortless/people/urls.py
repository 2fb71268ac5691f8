from django.urls import path

from effortless.people import account, links, signing_in

urlpatterns = [
    path("account/", account.account, name="account"),
    path("sign-up/", signing_in.sign_up, name="sign-up"),
    path("sign-in/", signing_in.sign_in, name="sign-in"),
    path("reset/", signing_in.ask_for_reset, name="ask-for-reset"),
    path("reset/<int:id>/<slug:token>/", signing_in.reset, name="reset"),
    path("recover/", links.recover, name="recover"),
    path("link/<slug:token>/", links.link, name="link"),
    path("c/<slug:id>/return/", links.return_character, name="return-character"),
]
