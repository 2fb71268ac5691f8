from argparse import ArgumentParser
from collections import deque
from collections.abc import Iterator
from random import Random
from typing import Any

from django.core.management.base import CommandError
from rapidfuzz import process, utils

from effortless.management.base import PreparedCommand
from effortless.management.output import add_output_arguments, write_output
from rules.build.record import TOP_TIER, Build
from rules.build.story import LONGEST_NAME
from rules.content.catalog import Catalog
from rules.content.entries import Descriptor, Entry, Focus, Type
from rules.generate import generate
from rules.house_rules import CORE, HouseRules
from rules.play.state import PlayState
from sheets.formats.portable import Portable
from srd_data.loading import built_in

MOST = 100_000
A_TABLE = 7


class Command(PreparedCommand):
    help = "Makes legal random characters, choosing whatever is not given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name in ("descriptor", "type", "focus", "name"):
            parser.add_argument(f"--{name}", default="")
        parser.add_argument("--tier", type=int, default=1)
        parser.add_argument("--count", type=int, default=1)
        parser.add_argument("--seed", help="The same seed gives the same characters.")
        add_output_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        name = " ".join(options["name"].split())
        if not 1 <= options["tier"] <= TOP_TIER:
            raise CommandError(f"--tier is 1 to {TOP_TIER}, not {options['tier']}.")
        if not 1 <= options["count"] <= MOST:
            raise CommandError(f"--count is 1 to {MOST:,}, not {options['count']}.")
        if len(name) > LONGEST_NAME:
            raise CommandError(f"--name takes at most {LONGEST_NAME} characters.")
        catalog, rng = built_in(), Random(options["seed"])
        models = [model for model in (Descriptor, Type, Focus) if options[model.kind]]
        given = [_named(catalog, model, options[model.kind]) for model in models]
        packs = tuple(sorted({entry.pack for entry in given} - {CORE}))
        rules = HouseRules(packs=packs, start_tier=options["tier"])

        def characters() -> Iterator[Portable]:
            # A table's worth at a time are unlike each other.
            recent: deque[Build] = deque(maxlen=A_TABLE)
            for _ in range(options["count"]):
                recent.append(generate(catalog, rules, rng, *given, name=name, unlike=recent))
                yield Portable(recent[-1], PlayState(), rules, catalog)

        write_output(characters(), options)


def _named(catalog: Catalog, model: type[Entry], name: str) -> Entry:
    if entry := catalog.named(model, name):
        return entry
    names = [entry.name for entry in catalog.all(model)]
    close = process.extractOne(name, names, processor=utils.default_process, score_cutoff=70)
    hint = f" Did you mean “{close[0]}”?" if close else ""
    raise CommandError(f"There is no {model.kind} named “{name}”.{hint}")
