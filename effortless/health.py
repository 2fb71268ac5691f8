"""Answers /health ahead of Django, as a load balancer asks by number and over plain HTTP."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error, close_old_connections, connection

from srd_data.models import StoredPack

HEADERS = [("Content-Type", "text/plain"), ("Cache-Control", "no-store")]


def with_health(application: WSGIApplication) -> WSGIApplication:
    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] not in ("/health", "/health/"):
            return application(environ, start_response)
        try:
            close_old_connections()
            StoredPack.objects.exists()
        except Error:
            connection.close()
            start_response("503 Service Unavailable", HEADERS)
            return [b"no database\n"]
        start_response("200 OK", HEADERS)
        return [b"ok\n"]

    return dispatch
