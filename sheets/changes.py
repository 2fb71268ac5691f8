"""The difference that one write made to a character or a table, in a form that can be reversed."""

from typing import Any

Document = dict[str, dict[str, Any]]  # "build" and "play", or "table", with defaults left out
Change = tuple[list[str], Any, Any]  # path, before, after; None stands for absent

WHOLE = ("roll", "used", "notes", "initiative")  # objects whose fields only make sense together


def between(before: Document, after: Document) -> list[Change]:
    changes: list[Change] = []
    for part in before:
        for field in sorted(before[part].keys() | after[part].keys()):
            old, new = before[part].get(field), after[part].get(field)
            if old == new:
                continue
            if field not in WHOLE and isinstance(old or new, dict):
                old, new = old or {}, new or {}
                keys = (
                    key for key in sorted(old.keys() | new.keys()) if old.get(key) != new.get(key)
                )
                changes += [([part, field, key], old.get(key), new.get(key)) for key in keys]
            else:
                changes.append(([part, field], old, new))
    return changes


def reverse(document: Document, changes: list[Change]) -> list[str] | None:
    """Puts back what was there. If something has changed again since, returns its path."""
    for path, before, after in changes:
        holder = document[path[0]]
        if len(path) > 2:
            holder = holder.setdefault(path[1], {})
        if holder.get(path[-1]) != after:
            return path
        if before is None:
            del holder[path[-1]]
        else:
            holder[path[-1]] = before
    return None
