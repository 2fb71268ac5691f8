import errno
import ipaddress
import os
import signal
import socket
import threading
import time
import webbrowser
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from effortless.management.base import PreparedCommand
from effortless.prepare import prepare_static_files

THREADS = 4
SECONDS_TO_FINISH = 8  # Docker waits ten
LOOPBACK, EVERYWHERE = ipaddress.ip_address("127.0.0.1"), ipaddress.ip_address("0.0.0.0")
Address = ipaddress.IPv4Address | ipaddress.IPv6Address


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
        host: Address = EVERYWHERE if lan else options["host"] or LOOPBACK
        _check_port(host, port)
        prepare_static_files()
        connection.close()
        loopback = LOOPBACK if host.version == 4 else ipaddress.ip_address("::1")
        here = loopback if host.is_unspecified else host
        # With --lan the GM uses the table's address too, so that invitations carry it.
        names = (lan_addresses() if lan else []) or [
            f"[{here}]" if here.version == 6 else f"{here}"
        ]
        os.environ["EFFORTLESS_HOSTS"] = ",".join([*settings.ALLOWED_HOSTS, *names])  # for workers
        url = f"http://{names[0]}:{port}/"

        def announce() -> None:
            _wait_for(here, port)
            if lan:
                segno.make(url).terminal(compact=True)
            print(f"Effortless is at {url}", flush=True)
            if not options["no_browser"] and not options["host"]:
                webbrowser.open(url)

        _serve(host, port, announce)


def _serve(host: Address, port: int, announce: Callable[[], None]) -> None:
    os.environ.setdefault("MALLOC_ARENA_MAX", "1")  # or each thread of a worker keeps its own heap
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


def _check_port(host: Address, port: int) -> None:
    # Workers share their port, so they would not notice another copy of the site on it.
    if not 0 < port < 2**16:
        raise CommandError(f"--port is 1 to 65535, not {port}.")
    family = socket.AF_INET if host.version == 4 else socket.AF_INET6
    try:
        socket.create_server((str(host), port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else 8000
            hint = f"Is Effortless already running? If not, try --port {other}."
            raise CommandError(f"Port {port} is in use. {hint}") from error
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from error


def _wait_for(host: Address, port: int) -> None:
    while True:
        try:
            return socket.create_connection((str(host), port)).close()
        except ConnectionError:
            time.sleep(0.02)


def lan_addresses() -> list[str]:
    """This machine's addresses, those of a home network first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    parsed = [ipaddress.ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(ip) for ip in parsed if not ip.is_loopback and not ip.is_link_local]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
