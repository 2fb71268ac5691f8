"""How often things may happen. The counts are in the database, so all servers share them."""

import ipaddress
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import Tally
from rules.errors import Refusal
from rules.words import plural

HOUR, QUARTER_HOUR = timedelta(hours=1), timedelta(minutes=15)


class TooOften(Refusal):
    pass


@dataclass
class Rate:
    what: str
    most: int
    period: timedelta

    @transaction.atomic
    def count(self, subject: str) -> None:
        """Counts one more for the subject, or refuses. A rollback takes it back."""
        now = timezone.now()
        fresh = {"until": now + self.period}
        rows = Tally.objects.select_for_update()
        tally, created = rows.get_or_create(key=self._key(subject), defaults=fresh)
        if tally.until <= now:
            tally.count, tally.until = 0, now + self.period
        if tally.count >= self.most:
            wait = plural(ceil((tally.until - now) / timedelta(minutes=1)), "minute")
            raise TooOften(f"Too many {self.what}. Try again in {wait}.")
        tally.count += 1
        tally.save()
        if created:
            _sweep(now)

    def take_back(self, subject: str) -> None:
        Tally.objects.filter(key=self._key(subject), count__gt=0).update(count=F("count") - 1)

    def _key(self, subject: str) -> str:
        # Keyed, so that the table tells nobody's address or mistyped password.
        return salted_hmac(self.what, subject, algorithm="sha256").hexdigest()


# A convention hall shares one address, so whatever is counted by address is sized for one.
NEW_BROWSERS = Rate("new visitors from your network", 5_000, HOUR)
CREATIONS = Rate("new characters, parties and packs from your network", 10_000, HOUR)
SIGN_UPS = Rate("new accounts from your network", 1_000, HOUR)
GUESSES_HERE = Rate("wrong passwords", 10, QUARTER_HOUR)
GUESSES_AT_NAME = Rate("wrong passwords for that name", 100, QUARTER_HOUR)
GUESSES_FROM_ADDRESS = Rate("wrong passwords from your network", 300, QUARTER_HOUR)
MAILS_TO = Rate("messages to that address", 5, HOUR)
MAILS_FROM = Rate("messages asked for from your network", 100, HOUR)


def _sweep(now: datetime) -> None:
    over = Tally.objects.select_for_update(skip_locked=True).filter(until__lte=now)
    Tally.objects.filter(key__in=list(over.values_list("key", flat=True)[:100])).delete()


def address_of(request: HttpRequest) -> str:
    """Where a request came from. One IPv6 network is one address."""
    text: str = request.META.get("REMOTE_ADDR", "")
    if settings.CONFIG.https:
        # The proxy adds the last entry. Those before it are the client's own claim.
        text = request.META.get("HTTP_X_FORWARDED_FOR", text).rpartition(",")[2].strip()
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
