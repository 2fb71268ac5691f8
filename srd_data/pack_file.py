"""A homebrew pack as one TOML file. docs/homebrew.md describes it."""

import tomli
import tomli_w
from django.contrib.auth.base_user import AbstractBaseUser
from django.utils.text import slugify

from rules.errors import Refusal
from rules.homebrew import contents
from rules.homebrew.ids import new_pack_id
from srd_data.loading import built_in
from srd_data.models import MOST_BYTES, HomebrewPack

# The same pack takes more room as TOML than as it is stored.
LARGEST_FILE = 4 * MOST_BYTES


def read(content: bytes) -> contents.Contents:
    """Always a new pack, under a namespace of its own."""
    if len(content) > LARGEST_FILE:
        raise Refusal(f"A pack file can be at most {LARGEST_FILE // 10**6} MB.")
    try:
        # Unlike the tomllib of older Pythons, tomli limits the nesting of keys and values.
        document = tomli.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Refusal("This file is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except RecursionError as error:
        raise Refusal("This file is nested too deeply to be a pack.") from error
    except ValueError as error:
        raise Refusal(f"This file is not TOML: {str(error)[:200]}.") from error
    return contents.read(new_pack_id(), document, built_in())


def write(pack: HomebrewPack) -> bytes:
    return tomli_w.dumps(pack.contents().portable(), indent=2).encode()


def files_of(person: AbstractBaseUser) -> dict[str, bytes]:
    """Every pack that the person has written, binned or not, by a file name of its own."""
    files: dict[str, bytes] = {}
    for pack in HomebrewPack.objects.filter(owner=person.pk).order_by("created", "id"):
        stem = slugify(pack.name, allow_unicode=True)[:60] or "pack"
        files[f"{stem}-{pack.id}.toml" if f"{stem}.toml" in files else f"{stem}.toml"] = write(pack)
    return files
