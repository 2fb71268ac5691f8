"""Links and codes that work once. Looking at one does not use it."""

import re
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Key, Person, hashed, new_token
from rules.errors import Refusal

Purpose = Key.Purpose
LIFETIMES = {
    Purpose.DEVICE: timedelta(minutes=15),
    Purpose.RESCUE: timedelta(days=7),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.CHARACTER: timedelta(days=7),
}
SPENT = "That link has been used, has run out, or was replaced by a newer one."
# Crockford's base 32, which has no letters to mistake for digits. Twenty make 100 bits.
CODE_LETTERS, CODE_LENGTH = "0123456789ABCDEFGHJKMNPQRSTVWXYZ", 20


def new_link(purpose: Purpose, person: Person | None, about: str = "") -> str:
    token = new_token()
    _store(token, purpose, person, about)
    return token


def new_code(person: Person) -> str:
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    _store(code, Purpose.CODE, person)
    return "-".join(re.findall("....", code))


@transaction.atomic
def _store(token: str, purpose: Purpose, person: Person | None, about: str = "") -> None:
    """Replaces the earlier key to the same thing."""
    now = timezone.now()
    if about:
        Key.objects.filter(purpose=purpose, about=about).delete()
    elif person:
        person.keys.filter(purpose=purpose).delete()
    Key.objects.filter(expires__lte=now).delete()
    expires = now + LIFETIMES[purpose] if purpose in LIFETIMES else None
    Key.objects.create(
        token_hash=hashed(token), purpose=purpose, person=person, about=about, expires=expires
    )


def _live(token: str) -> QuerySet[Key]:
    keys = Key.objects.select_related("person").filter(token_hash=hashed(token))
    return keys.exclude(expires__lte=timezone.now()).exclude(person__is_active=False)


def of_link(token: str) -> Key | None:
    return _live(token).exclude(purpose=Purpose.CODE).first()


def of_code(typed: str) -> Key:
    code = re.sub(r"[\W_]", "", typed).upper().translate(str.maketrans("OIL", "011"))
    key = _live(code).filter(purpose=Purpose.CODE).first()
    if key is None:
        raise Refusal("That is not a recovery code of this site, or it has been used or replaced.")
    return key


def has_code(person: Person) -> bool:
    return person.keys.filter(purpose=Purpose.CODE).exists()


def use(key: Key) -> None:
    """Call it in the transaction that the key permits. Of two at once, only one deletes the row."""
    deleted, _ = Key.objects.filter(token_hash=key.token_hash).delete()
    if not deleted:
        raise Refusal(SPENT)
