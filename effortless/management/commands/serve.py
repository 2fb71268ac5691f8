import ipaddress
import os
import signal
import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

import segno
from django.conf import settings
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from effortless.management import network
from effortless.management.base import PreparedCommand
from effortless.prepare import prepare_static_files

THREADS = 4
SECONDS_TO_FINISH = 8  # Docker waits ten
# Else glibc and granian's jemalloc give each thread a heap, and keep the largest upload's room.
ONE_SMALL_HEAP = {
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": str(2**19),
    "MALLOC_TRIM_THRESHOLD_": str(2**21),
    "_RJEM_MALLOC_CONF": "narenas:1,dirty_decay_ms:0",
}


class Command(PreparedCommand):
    help = "Serves the site. Other commands: `effortless help`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="Also serve the table's phones.")
        where.add_argument(
            "--host",
            type=ipaddress.ip_address,
            help="Listen on this IP address, such as 0.0.0.0 in a container. Opens no browser.",
        )
        parser.add_argument("--no-browser", action="store_true", help="Do not open a browser.")

    def handle(self, *args: Any, **options: Any) -> None:
        port, lan = options["port"], options["lan"]
        host = network.EVERYWHERE if lan else options["host"] or network.LOOPBACK
        network.check_port(host, port)
        prepare_static_files()
        connection.close()
        here = network.reachable(host)
        # With --lan the GM uses the table's address too, so that invitations carry it.
        names = (network.lan_addresses() if lan else []) or [network.in_url(here)]
        os.environ["EFFORTLESS_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, *names])  # for workers
        url = f"http://{names[0]}:{port}/"
        if settings.CONFIG.https:  # plain HTTP would only be redirected
            url = f"{settings.CONFIG.site_address}/"

        def announce() -> None:
            network.wait_for(here, port)
            if lan:
                segno.make(url).terminal(compact=True)
            print(f"Effortless is at {url}", flush=True)
            if not options["no_browser"] and not options["host"]:
                webbrowser.open(url)

        _serve(host, port, announce)


def _serve(host: network.Address, port: int, announce: Callable[[], None]) -> None:
    os.environ.update(ONE_SMALL_HEAP | dict(os.environ))  # for workers
    server = Granian(
        "effortless.wsgi:application",
        address=str(host),
        port=port,
        interface=Interfaces.WSGI,
        workers=settings.CONFIG.workers,
        blocking_threads=THREADS,
        backpressure=1024,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
        log_dictconfig=settings.LOGGING,
    )
    server.on_startup(threading.Thread(target=announce, daemon=True).start)
    server.on_shutdown(_fold_in_log)
    if hasattr(signal, "SIGHUP"):
        # Granian would restart its workers, and so outlive a closed terminal. Mind `nohup`.
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        hang_up = signal.SIG_IGN if ignored else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, hang_up))
    server.serve()


def _fold_in_log() -> None:
    """Leaves all of a SQLite database in its one file, ready to be copied."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("PRAGMA wal_checkpoint(PASSIVE)")
        connection.close()
