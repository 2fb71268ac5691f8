import logging

import pytest
from django.db import OperationalError

from accounts.models import new_token
from effortless.logs import Formatter, scrubbed


@pytest.mark.parametrize(("kind", "status"), [(ValueError, 500), (OperationalError, 503)])
def test_an_error_is_logged_with_its_route_and_no_keys(owner, monkeypatch, caplog, kind, status):
    character, token, notes = owner.character(), new_token(), " ".join(["private", "notes"])

    def broken(*arguments):
        raise kind(f"No way to /s/{token}/\nDETAIL: {notes}") from KeyError(character.id)

    monkeypatch.setattr("sheets.access.to_view", broken)
    caplog.handler.setFormatter(Formatter())
    owner.raise_request_exception = False
    with caplog.at_level(logging.ERROR):
        assert owner.get(character.get_absolute_url()).status_code == status
    assert caplog.text.count(" ERROR ") == 1 and ": GET /c/<id>/\n" in caplog.text
    assert "in broken" in caplog.text and f"{kind.__name__}: No way to /s/[hidden]/" in caplog.text
    assert not any(secret in caplog.text for secret in (character.id, token, notes))


def test_keys_are_hidden_and_names_in_code_are_not():
    for token in ("Xq3-v_9LmA0tRz8KpW2bYg", "-lowercase_but_for_0ne", "_lowercase-but-for-onE"):
        assert scrubbed(f"/join/{token}/") == "/join/[hidden]/"
    assert scrubbed("code 7K2M-9QXA-BC3D-EF4G-HJ5N.") == "code [hidden]."
    assert scrubbed("no column sheets_character_watch_token").endswith("watch_token")
