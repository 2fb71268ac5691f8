"""Homebrew ids begin with their pack's, so they can never hide a built-in entry or each other."""

import re
import secrets

PACK_ID = re.compile(r"hb[0-9a-f]{12}")
ENTRY_ID = re.compile(rf"{PACK_ID.pattern}-[a-z0-9][a-z0-9-]*")


def new_pack_id() -> str:
    return "hb" + secrets.token_hex(6)


def is_homebrew(id: str) -> bool:
    """Whether this is the id of a homebrew pack or entry."""
    return PACK_ID.match(id) is not None


def local(id: str) -> str:
    """An entry's id as its pack's file has it."""
    return id.partition("-")[2] if is_homebrew(id) else id
