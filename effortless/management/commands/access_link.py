import re
import sys
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from accounts import keys
from accounts.models import Person
from effortless.management.base import PreparedCommand
from effortless.management.output import printable
from parties.models import Party
from rules.errors import Refusal
from sheets.models import Character

SHOWN = 10


class Command(PreparedCommand):
    help = "Prints a one-time link that lets someone back in, or invites someone new."

    def add_arguments(self, parser: ArgumentParser) -> None:
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument(
            "who", nargs="?", help="An account's name, or a character's or party's name or address."
        )
        who.add_argument("--invite", action="store_true", help="Admit one person to a closed site.")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["invite"]:
            purpose, person, whom = keys.Purpose.INVITATION, None, "someone new"
        else:
            purpose, person = keys.Purpose.RESCUE, _find(options["who"])
            whom = _describe(person)
        token = keys.new_link(purpose, person)
        print(
            f"For {whom}. It works once, within {keys.LIFETIMES[purpose].days} days.",
            file=sys.stderr,
        )
        self.stdout.write(settings.CONFIG.site_address + reverse("link", args=[token]))


def _find(who: str) -> Person:
    active = Person.objects.filter(is_active=True).order_by("pk")
    if account := active.filter(username=Person.normalize_username(who)).first():
        return account
    # Each letter's cases are spelled out, as a database may know those of ASCII only.
    letters = ("|".join(map(re.escape, {c, c.lower(), c.upper()})) for c in who)
    named = Q(name__regex=f"^(?:{')(?:'.join(letters)})$") | Q(id__in=who.split("/"))
    owners = Character.objects.filter(named).values("owner")
    gms = Party.objects.filter(named).values("gms")
    people = list(active.filter(Q(pk__in=owners) | Q(pk__in=gms))[: SHOWN + 1])
    if not people:
        raise Refusal(f"No account, character or party is called “{who}”.")
    if len(people) > 1:
        for person in people[:SHOWN]:
            print(_describe(person), file=sys.stderr)
        raise Refusal(f"“{who}” fits several people. Give a name from the left, or an address.")
    return people[0]


def _describe(person: Person) -> str:
    characters = person.characters.select_related("party").order_by("-changed")[:SHOWN]
    things = [f"{c.name} in {c.party}" if c.party else c.name for c in characters]
    things += [f"GM of {party}" for party in person.parties_run.all()[:SHOWN]]
    return printable(f"{person.username} ({', '.join(things) or 'no characters'})")
