"""Each page and action over HTTP, one request at a time. Medians over different characters."""

import gzip
import re
from collections.abc import Callable
from functools import partial
from io import BytesIO

from django.urls import reverse
from PIL import Image

from benchmarks.load import memory
from benchmarks.report import QUICK, figure, heading, median, milliseconds
from benchmarks.stage import Stage, User
from gm_screen.table import PANELS as GM_PANELS
from rules.sheet.derive import derive
from sheets.loading import REMEMBERED, sheet_of
from sheets.models import Character
from sheets.views.panels import PANELS
from srd_data.loading import built_in
from tests.sheets.foreign_files import TEXT

SAMPLE = 21
TICKET = re.compile(r'name="character" value="([^"]+)"')
CAST = REMEMBERED + 9  # taken in turn, so that no request finds its character remembered
STEPS = ("descriptor", "type", "focus", "pools", "abilities", "gear", "story", "review", "options")
ACTIONS: dict[str, dict[str, object]] = {
    "roll": {"task": "attack:unarmed", "effort": 1, "die": 9},
    "reroll": {},
    "change_pool": {"pool": "speed", "change": -1},
    "take_damage": {"amount": 3, "kind": "ambient"},
    "rest": {},
    "add_random": {"kind": "cypher"},
    "add_condition": {"label": "Dazed", "target": "ease:all", "amount": -1},
    "edit_notes": {"version": "0", "text": "A note. " * 200},
}
SEARCHES = (
    "fire",
    "heal",
    "onslaugt",
    "a",
    "sword of",
    "invisibilty",
    "level 5 dragon",
    "speed defense",
)


def _over(characters: list[Character], request: Callable[[str], object]) -> float:
    return median(partial(request, character.get_absolute_url()) for character in characters)


def _slowest(things: str, times: dict[str, float], most: float | None = None) -> None:
    name = max(times, key=times.__getitem__)
    figure(f"Slowest of {len(times)} {things} ({name})", times[name], "ms", most)


def sheets(stage: Stage) -> None:
    for tier in (1, 6):
        heading(f"The sheet and the builder, tier {tier}")
        user = stage.user()
        cast = [stage.character(user, tier) for _ in range(CAST)]
        derived = map(sheet_of, cast)
        deriving = median(partial(derive, built_in(), s.build, s.play, s.rules) for s in derived)
        figure("Deriving a sheet", deriving, "ms", most=1 if tier == 1 else 3)
        figure("Sheet, first view", _over(cast, user.send), "ms")
        _panels_and_actions(user, cast)
        _builder(user, cast, tier)


def _panels_and_actions(user: User, cast: list[Character]) -> None:
    def get(suffix: str, url: str) -> None:
        user.send(url + suffix)

    def act(op: str, url: str) -> None:
        user.do(url, op, **ACTIONS[op])

    query = "&task=attack:unarmed&q=rope"
    panels = {panel: _over(cast, partial(get, f"?panel={panel}{query}")) for panel in PANELS}
    _slowest("panels", panels, QUICK)
    for op in ACTIONS:
        figure(f"Action: {op}", _over(cast, partial(act, op)), "ms", most=QUICK)
    for name in ("json", "markdown", "foundry"):
        figure(f"Export: {name}", _over(cast, partial(get, f"export/{name}")), "ms")


def _builder(user: User, cast: list[Character], tier: int) -> None:
    def get(step: str, url: str) -> None:
        user.send(f"{url}build/{step}")

    def choose(url: str) -> None:
        user.do(f"{url}build/abilities/", "choose_for_me", step="abilities")

    for step in (*STEPS, f"tier-{max(tier, 2)}"):
        figure(f"Builder: {step}", _over(cast, partial(get, f"{step}/")), "ms")
    figure("Builder: search the foci", _over(cast, partial(get, "focus/?q=heal")), "ms", most=QUICK)
    figure("Builder: choose abilities for me", _over(cast, choose), "ms")


def parties(stage: Stage) -> None:
    heading("A party, tier 6")
    for size in (2, 20):
        gm, party, players = stage.party(size, 6)
        url, who = party.get_absolute_url(), [character.id for _, character in players]
        gm.do(url, "add_creature", entry="orc", count=4)
        requests: dict[str, Callable[[], object]] = {
            "GM's table": partial(gm.send, url),
            "Players' view": partial(players[0][0].send, url),
            "Roster": partial(gm.send, url + "roster/"),
            "Set-up": partial(gm.send, url + "setup/"),
            "XP to one": partial(gm.do, url, "award_xp", who=who[0], change=1),
            "XP to all": partial(gm.do, url, "award_xp", who=who, change=1),
        }
        for name, request in requests.items():
            figure(f"{name}, party of {size}", median([request] * SAMPLE), "ms")
        panels = {
            p: median([partial(gm.send, f"{url}?panel={p}&id={who[0]}")] * 7) for p in GM_PANELS
        }
        _slowest(f"GM panels, party of {size}", panels)


def others(stage: Stage) -> None:
    heading("Other pages")
    user = stage.user()
    figure("Surprise me", median([partial(user.do, "/new/", "surprise")] * SAMPLE), "ms")
    _, party, _ = stage.party(5, 3)
    shared = stage.character(user, 6)
    Character.objects.filter(id=shared.id).update(share_token=shared.watch_token)
    for name, path in {
        "Home": "/",
        "An invitation": f"/join/{party.invitation}/",
        "A read-only link, tier 6": f"/s/{shared.watch_token}/",
        "Print layouts, tier 6": shared.get_absolute_url() + "print",
        "Copying in from paper": reverse("paper"),
        "The import page": reverse("import"),
        "Homebrew shelf": reverse("homebrew"),
        "Sign-in page": reverse("sign-in"),
        "A pack of aids": reverse("aid-pack", args=["hero-combat"]),
        "Compendium: a focus": "/compendium/focus/leads/",
        "Compendium: all abilities": "/compendium/?kind=ability",
        "A table aid": "/compendium/aid/task-difficulty/",
        "Account": "/account/",
    }.items():
        figure(name, median([partial(user.send, path)] * SAMPLE), "ms")
    paths = {q: reverse("compendium", query={"q": q}) for q in SEARCHES}
    searches = {q: median([partial(user.send, path)] * 7) for q, path in paths.items()}
    _slowest("compendium searches", searches, QUICK)


def importers(stage: Stage) -> None:
    heading("Importing, as far as the preview")
    user = stage.user()
    for tier in (1, 6):
        url = stage.character(user, tier).get_absolute_url()
        for name in ("json", "foundry", "pdf"):
            file = user.send(f"{url}export/{name}", None, **{"Accept-Encoding": "identity"})
            importing = median([partial(user.upload, "/import/", name, file)] * 7)
            figure(f"Import: {name}, tier {tier}", importing, "ms")
    figure(
        "Import: text", median([partial(user.upload, "/import/", "a.txt", TEXT.encode())] * 7), "ms"
    )
    for count in (20, 200):
        user = stage.user()
        for n in range(count):
            stage.character(user, 1 + n % 6)
        download = partial(user.send, "/everything.zip", None, **{"Accept-Encoding": "identity"})
        figure(f"Download everything, {count} characters", median([download] * 3), "ms")
        preview = partial(user.upload, "/import/", "all.zip", download())
        figure("Importing that", median([preview] * 3), "ms")
        tickets = TICKET.findall(gzip.decompress(preview()).decode())
        confirm = partial(stage.user().do, "/import/", "confirm", character=tickets)
        figure(f"Saving those {len(tickets)}", milliseconds(confirm), "ms")
    photo = BytesIO()
    Image.effect_noise((4000, 3000), 8).convert("RGB").save(photo, "JPEG")
    url = stage.character(user).get_absolute_url() + "portrait"
    upload = partial(user.upload, url, "photo.jpg", photo.getvalue(), field="picture")
    figure("A portrait of 12 megapixels", median([upload] * 3), "ms")
    memory(stage, "after all of that")
