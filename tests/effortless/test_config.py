import re
from pathlib import Path

import pytest

from effortless.config import Config, from_environment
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


def test_the_mail_port_follows_the_kind_of_security():
    assert (Config().mail_port, Config(mail_security="tls").mail_port) == (587, 465)
    assert Config(mail_security="tls", mail_port=2465).mail_port == 2465


def test_links_begin_with_the_first_host_that_is_no_pattern():
    config = Config(hosts="*, .example.org, Play.example.org [::1]", https=True)
    assert config.site_address == "https://Play.example.org"
    assert Config(address="http://table.local:81/").site_address == "http://table.local:81"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("EFFORTLESS_HOSTS", "https://sheets.example.org"),
        ("EFFORTLESS_HOSTS", "example.org,sheets.example.org:8000"),
        ("EFFORTLESS_HOSTS", "*.example.org"),
        ("EFFORTLESS_ADDRESS", "sheets.example.org"),
        ("EFFORTLESS_MAIL_PORT", "70000"),
        ("EFFORTLESS_MAIL_SECURITY", "ssl"),
    ],
)
def test_a_setting_that_could_never_work_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(Refusal, match=name):
        from_environment()
