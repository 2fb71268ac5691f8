"""Whether a page slows down as the site, a history or a pack grows."""

import statistics
from collections.abc import Callable
from functools import partial

from django.db import connection, transaction

from accounts.models import Person, new_token
from benchmarks.report import figure, heading, median, milliseconds
from benchmarks.stage import Stage
from sheets.models import Character, Event

STORED, EVENTS, BATCH, REPEATS = 100_000, 10_000, 2_000, 61
USUAL_PACK = 30


def _store(stage: Stage, count: int) -> None:
    models = [stage.character(stage.user(), 1 + n % 6) for n in range(min(count, 30))]
    for start in range(0, count, BATCH):
        size = min(BATCH, count - start)
        with transaction.atomic():
            people = Person.objects.bulk_create(
                Person(username=new_token()) for _ in range(size // 4)
            )
            stored = Character.objects.bulk_create(
                Character(owner=people[n // 4], name="Stored", build=models[n % len(models)].build)
                for n in range(size)
            )
            Event.objects.bulk_create(
                Event(key=new_token(), character=one, text="Made") for one in stored
            )


def stored(stage: Stage) -> None:
    heading(f"{STORED:,} stored characters against 100")
    gm, party, players = stage.party(6, 3)
    user, character = players[0]
    url = character.get_absolute_url()
    requests: dict[str, Callable[[], object]] = {
        "Home": partial(user.send, "/"),
        "Sheet": partial(user.send, url),
        "History": partial(user.send, url + "?panel=history"),
        "XP ledger": partial(user.send, url + "?panel=xp"),
        "An action": partial(user.do, url, "change_xp", change=1),
        "GM's table": partial(gm.send, party.get_absolute_url()),
        "Poll": partial(user.send, character.watch_url),
    }
    for _ in range(REPEATS):
        requests["An action"]()

    # Each is timed beside a page that reads no rows, so that the machine's drift cancels out.
    yardstick = partial(stage.user().send, "/compendium/focus/leads/", None, Cookie="")

    def relative(request: Callable[[], object]) -> float:
        return statistics.median(
            milliseconds(request) / milliseconds(yardstick) for _ in range(REPEATS)
        )

    def timings() -> dict[str, float]:
        return {name: relative(request) for name, request in requests.items()}

    _store(stage, 100)
    small = timings()
    _store(stage, STORED)
    Event.objects.bulk_create(
        Event(key=new_token(), character=character, party=party, text="Spent 1 Might")
        for _ in range(EVENTS)
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "SELECT 1")
    for name, large in timings().items():
        figure(
            f"{name}, with {EVENTS:,} events of its own",
            large / small[name],
            "times as long",
            most=1.5,
        )


def homebrew(stage: Stage) -> None:
    heading("Homebrew")
    for size in (USUAL_PACK, 10 * USUAL_PACK):
        user = stage.user()
        entries = "".join(
            f'[ability.power-{n}]\nname = "Power {n}"\naction = "Enabler"\n'
            f'text = "{"It does a thing. " * 10}"\neffects = [{{skill="lore {n}"}}]\n'
            for n in range(size)
        )
        file = f'[pack]\nname = "Pack"\n{entries}'.encode()
        figure(
            f"Importing {size} entries",
            milliseconds(partial(user.upload, "/homebrew/import/", "p.toml", file)),
            "ms",
        )
        pack, url = user.location, stage.character(user).get_absolute_url()
        user.do(url + "build/options/", "set_rules", packs=pack.split("/")[-2])
        for name, path in {
            "Its page": pack,
            "Its editor": pack + "ability/power-1/",
            "A sheet that uses it": url,
            "A search": "/compendium/?q=power",
        }.items():
            figure(f"{name}, {size} entries", median([partial(user.send, path)] * 15), "ms")
