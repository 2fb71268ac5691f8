"""The table as separate entries, so that undoing one player's answer leaves the others' alone."""

import json
from typing import Any

from parties.table import Table

Entries = dict[str, Any]


def _calls(table: Entries) -> dict[str, Entries]:
    initiative = {"initiative": table["initiative"]} if "initiative" in table else {}
    return {**table.get("calls", {}), **initiative}


def entries_of(stored: str) -> Entries:
    """Each character's part in a call is taken out of it, into `replies`."""
    table = json.loads(stored)
    replies: dict[str, Entries] = {}
    for id, call in _calls(table).items():
        for who in call.pop("waiting", []):
            replies[f"{id} {who}"] = {"waiting": True}
        settled = call.pop("settled", [])
        for who, answer in call.pop("answers", {}).items():
            replies[f"{id} {who}"] = {"answer": answer, "settled": who in settled}
    free = dict.fromkeys(table.get("free_intrusions", []), True)
    return {**table, "replies": replies, "free_intrusions": free}


def table_of(entries: Entries) -> Table:
    """Uses the entries up. A reply to a call that has gone is dropped."""
    calls = _calls(entries)
    for key, reply in entries.pop("replies").items():
        id, who = key.split()
        call = calls.get(id, {})
        if "answer" in reply:
            call.setdefault("answers", {})[who] = reply["answer"]
        for state in ("waiting", "settled"):
            if reply.get(state):
                call.setdefault(state, []).append(who)
    return Table.model_validate({**entries, "free_intrusions": list(entries["free_intrusions"])})
