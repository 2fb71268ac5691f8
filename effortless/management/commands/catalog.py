import json
from typing import Any

from effortless.management.base import PreparedCommand
from rules.content.entries import Ability
from srd_data.loading import built_in


class Command(PreparedCommand):
    help = "Prints the built-in content, one JSON line an entry."

    def handle(self, *args: Any, **options: Any) -> None:
        for entry in built_in():
            line: dict[str, str | None] = {
                "kind": entry.kind,
                "id": entry.id,
                "name": entry.name,
                "pack": entry.pack,
                "text": entry.prose,
            }
            if isinstance(entry, Ability):
                line["cost"] = entry.cost
            self.stdout.write(json.dumps(line))
