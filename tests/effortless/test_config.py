import re
from pathlib import Path

import pytest

from effortless.config import Config
from rules.errors import Refusal

ROOT = Path(__file__).parents[2]


def test_the_manual_has_one_row_for_each_setting():
    rows = re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/hosting.md").read_text("utf-8"), re.M)
    fields = Config.model_fields.items()
    names = [field.validation_alias or f"EFFORTLESS_{name.upper()}" for name, field in fields]
    assert sorted(rows) == sorted(names)


def test_a_database_url_can_set_its_own_options():
    url = "postgresql://me:p%40ss@db/site?sslmode=require&connect_timeout=9"
    database = Config(DATABASE_URL=url).postgres()
    assert (database["HOST"], database["NAME"], database["PASSWORD"]) == ("db", "site", "p@ss")
    assert (database["OPTIONS"]["sslmode"], database["OPTIONS"]["connect_timeout"]) == (
        "require",
        9,
    )


@pytest.mark.parametrize(
    "url", ["mysql://me:hunter2@db/x", "postgres://me:hunter2#@db/x", "hunter2"]
)
def test_a_bad_database_url_is_refused_without_being_quoted(url):
    with pytest.raises(Refusal, match="must look like") as refusal:
        Config(DATABASE_URL=url).postgres()
    assert "hunter2" not in str(refusal.value)
