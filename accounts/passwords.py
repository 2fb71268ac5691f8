"""Django's password forms, with guesses counted and errors turned into refusals."""

from typing import Any, TypeVar

from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.db import transaction
from django.forms import BaseForm, ModelForm
from django.http import HttpRequest

from accounts import throttle
from accounts.models import Person
from rules.errors import Refusal

Form = TypeVar("Form", bound=BaseForm)
LABELS = {"username": "Name", "email": "Email"}


class ThrottledBackend(ModelBackend):
    """Every password check passes here, the admin's too."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> Person | None:
        name = Person.normalize_username(username or "")
        address = throttle.address_of(request) if request else ""
        counted = (
            (throttle.GUESSES_FROM_ADDRESS, address),
            (throttle.GUESSES_AT_NAME, name),
            (throttle.GUESSES_HERE, f"{address} {name}"),
        )
        # Counted before the check, so that guesses sent all at once cannot slip through.
        with transaction.atomic():
            for rate, subject in counted:
                rate.count(subject)
        person = super().authenticate(request, name, password, **kwargs)
        if person:
            for rate, subject in counted:
                rate.take_back(subject)
        return person


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not go together.",
    }


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Person
        fields = ("username", "email")

    def clean_username(self) -> str:
        # Before the model's checks, since lower case can be longer.
        name: str = Person.normalize_username(super().clean_username())
        return name


class EmailForm(ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Person
        fields = ("email",)


def valid(form: Form) -> Form:
    for name, errors in form.errors.items():
        label = LABELS.get(name, "Password" if "password" in name else "")
        said = " ".join(map(str, errors))
        raise Refusal(f"{label}: {said}" if label else said)
    return form


def confirm(request: HttpRequest, person: Person) -> None:
    """A browser left signed in is not enough to take an account away from its owner."""
    password = request.POST.get("password", "")
    if not person.is_guest and not authenticate(
        request, username=person.username, password=password
    ):
        raise Refusal("That is not your password.")
