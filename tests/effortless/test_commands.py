import json
import socket
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


@pytest.fixture
def generate(db, tmp_path):
    def generate(*arguments):
        call_command("generate", *arguments, "--output", tmp_path / "out")
        return [json.loads(line) for line in (tmp_path / "out").read_text("utf-8").splitlines()]

    return generate


def test_names_match_in_any_case_and_bring_in_their_pack(generate):
    (file,) = generate(
        "--type", "SOLO", "--descriptor", "strong", "--name", "Żaneta", "--tier", "3"
    )
    sheet = file["sheet"]
    assert (file["format"], file["name"], file["rules"]["packs"]) == (1, "Żaneta", ["cyberpunk"])
    assert (sheet["descriptors"], sheet["type"], sheet["tier"], sheet["problems"]) == (
        ["Strong"],
        "Solo",
        3,
        [],
    )
    assert {"source": "Strong", "amount": 4} in sheet["pools"]["might"]["parts"]
    for number in (*sheet["pools"].values(), sheet["effort"], sheet["recovery_bonus"]):
        assert number["value"] == sum(part["amount"] for part in number["parts"])


def test_a_seed_repeats_and_a_table_s_worth_differ(generate):
    first = generate("--count", "8", "--seed", "1")
    assert first == generate("--count", "8", "--seed", "1")
    assert len({file["name"] for file in first}) == len({f["sheet"]["focus"] for f in first}) == 8


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--type", "Warior"], "no type named “Warior”. Did you mean “Warrior”"),
        (["--tier", "7"], "--tier is 1 to 6"),
        (["--count", "0"], "--count is 1 to"),
        (["--format", "doc"], "--format is one of"),
    ],
)
def test_bad_input_gets_one_clear_line(generate, arguments, message):
    with pytest.raises(CommandError, match=message):
        generate(*arguments)


def test_the_catalog_is_one_line_an_entry(db, catalog):
    call_command("catalog", stdout=(out := StringIO()))
    lines = {(e["kind"], e["id"]): e for e in map(json.loads, out.getvalue().splitlines())}
    assert len(lines) == len(list(catalog))
    assert (lines["ability", "bash"]["cost"], lines["ability", "ward"]["cost"]) == ("1 Might", None)
    assert lines["focus", "leads"].keys() == {"kind", "id", "name", "pack", "text"}


def test_a_test_mail_is_sent_or_says_in_one_line_why_not(settings, mailoutbox):
    with pytest.raises(CommandError, match="Set EFFORTLESS_MAIL_HOST"):
        call_command("sendtestemail", "ada@example.com")
    settings.EMAIL_HOST = "127.0.0.1"
    call_command("sendtestemail", "ada@example.com")
    assert [message.to for message in mailoutbox] == [["ada@example.com"]]

    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as deaf, pytest.raises(CommandError, match=r"Cannot send .* refused"):
        deaf.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = deaf.getsockname()[1]
        call_command("sendtestemail", "ada@example.com")
