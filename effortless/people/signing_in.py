"""Signing up and in, and a new password by mail."""

from django.conf import settings
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import keys, passwords, throttle
from accounts.devices import remember, visitor
from accounts.models import Person
from effortless.people.account import Visit
from effortless.people.links import new_password, spent
from effortless.people.switching import become
from rules.errors import Refusal
from sheets.pages import form_page, go, page


@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = visitor(request)
    if guest and not guest.is_guest:
        return go(request, reverse("account"))
    if request.method != "POST":
        return page(request, "accounts/sign_up.html", {"person": guest})
    throttle.SIGN_UPS.count(throttle.address_of(request))
    # A guest's own row becomes the account. The password is hashed before any lock is taken.
    form = passwords.SignUpForm(request.POST, instance=guest)
    person = passwords.valid(form).save(commit=False)
    try:
        with transaction.atomic():
            person.save()
            remember(request, person)
            code = keys.new_code(person)
    except IntegrityError as error:
        raise Refusal("Someone has just taken that name.") from error
    return Visit(request, person).show("Created your account", code=code)


@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return page(request, "accounts/sign_in.html", {"person": visitor(request)})
    become(request, passwords.valid(passwords.SignInForm(request, request.POST)).get_user())
    onward = request.GET.get("next", "")
    here = onward.isprintable() and url_has_allowed_host_and_scheme(onward, allowed_hosts=None)
    return go(request, onward if here else reverse("home"))


@form_page
def ask_for_reset(request: HttpRequest) -> HttpResponse:
    if not settings.CONFIG.mail_host:
        raise Http404
    if request.method == "POST":
        form = passwords.valid(PasswordResetForm(request.POST))
        with transaction.atomic():
            throttle.MAILS_FROM.count(throttle.address_of(request))
            throttle.MAILS_TO.count(form.cleaned_data["email"].casefold())
        # The link's address comes from the settings, since a request's Host is the sender's word.
        form.save(
            domain_override=settings.CONFIG.site_address,
            subject_template_name="accounts/reset_subject.txt",
            email_template_name="accounts/reset_mail.txt",
        )
    return page(request, "accounts/ask_for_reset.html", {"sent": request.method == "POST"})


@form_page
def reset(request: HttpRequest, id: int, token: str) -> HttpResponse:
    person = Person.objects.filter(pk=id, is_active=True).first()
    if person is None or not default_token_generator.check_token(person, token):
        return spent(request)
    return new_password(request, person)
