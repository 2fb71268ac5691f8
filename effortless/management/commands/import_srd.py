from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from effortless.management.base import PreparedCommand
from rules.content.catalog import Catalog
from rules.errors import Refusal
from srd_data.loading import built_in
from srd_data.official import store
from srd_data.official.docx import read_paragraphs
from srd_data.official.matching import KINDS, Matches, match

# Every release has over a thousand. A page of house rules must not replace an import.
FEWEST_MATCHES = 50


class Command(PreparedCommand):
    help = "Shows the wording of the Cypher System Reference Document beside our summaries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="the publisher's .docx")
        parser.add_argument("--remove", action="store_true", help="take the imported text out")

    def handle(self, *args: Any, file: Path | None, remove: bool, **options: Any) -> None:
        if remove == (file is not None):
            raise Refusal("Name the .docx file to import, or give --remove alone.")
        if file is None:
            removed = store.remove()
            self.stdout.write("Removed the official wording." if removed else "Nothing to remove.")
            return
        catalog = built_in()
        found = match(read_paragraphs(file), catalog)
        if len(found.texts) < FEWEST_MATCHES:
            raise Refusal(
                f"{file.name} is not the Cypher System Reference Document: it describes "
                f"{len(found.texts)} of its entries. Nothing was changed."
            )
        store.replace(found.texts)
        for line in report(found, catalog):
            self.stdout.write(line)


def report(found: Matches, catalog: Catalog) -> Iterator[str]:
    left_out = {}
    for model, title in KINDS.items():
        entries = catalog.all(model)
        lacking = [entry.name for entry in entries if entry.key not in found.texts]
        left_out[f"{title} with no text in the file"] = lacking
        yield f"{title}: matched {len(entries) - len(lacking)} of {len(entries)}"
    left_out["Abilities in the file with no entry here"] = found.unknown_abilities
    left_out["Cyphers and artifacts in the file with no entry here"] = found.unknown_devices
    yield from (f"{title}: {'; '.join(names)}" for title, names in left_out.items() if names)
    yield "Showing this text to others falls under the Cypher System Open License:"
    yield "see docs/official-wording.md, and set EFFORTLESS_NOTICE."
