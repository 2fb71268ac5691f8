"""Answers the poll of an open page with “changed” or “unchanged”, ahead of all of Django.

The token tells nothing else. A page that hears “changed” reloads through the usual access check.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error, connection

from parties.models import Party
from sheets.models import Character

POLL = re.compile(r"/watch/(party|character)/([\w-]{1,40})/(\d{1,18})", re.ASCII)
QUERIES = {
    name: f"SELECT version FROM {model._meta.db_table} WHERE watch_token = %s"
    for name, model in (("party", Party), ("character", Character))
}


def with_watching(application: WSGIApplication) -> WSGIApplication:
    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        poll = POLL.fullmatch(environ["PATH_INFO"])
        if poll is None:
            return application(environ, start_response)
        start_response(_status(*poll.groups()), [("Cache-Control", "no-store")])
        return [b""]

    return dispatch


def _status(kind: str, token: str, version: str) -> str:
    try:
        with connection.cursor() as cursor:
            cursor.execute(QUERIES[kind], [token])
            unchanged = cursor.fetchone() == (int(version),)
    except Error:
        connection.close()
        return "503 Service Unavailable"
    return "204 No Content" if unchanged else "200 OK"
