import ipaddress
import os
import socket
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from effortless.management.base import PreparedCommand
from effortless.prepare import prepare_static_files

THREADS = 4


class Command(PreparedCommand):
    help = "Serves the site. Other commands: `effortless help`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="Also serve the table's phones.")
        parser.add_argument("--no-browser", action="store_true", help="Do not open a browser.")

    def handle(self, *args: Any, **options: Any) -> None:
        port, lan = options["port"], options["lan"]
        host = "0.0.0.0" if lan else "127.0.0.1"
        _check_port(host, port)
        prepare_static_files()
        address = f"http://127.0.0.1:{port}/"
        if lan and (addresses := lan_addresses()):
            # Workers are forked on some systems and started afresh on others.
            settings.ALLOWED_HOSTS += addresses
            os.environ["EFFORTLESS_HOSTS"] = ",".join(settings.ALLOWED_HOSTS)
            # The GM uses this address too, so that invitations carry it.
            address = f"http://{addresses[0]}:{port}/"
            segno.make(address).terminal(compact=True)
        print(f"Effortless is at {address}", flush=True)
        connections.close_all()
        server = Granian(
            "effortless.wsgi:application",
            address=host,
            port=port,
            interface=Interfaces.WSGI,
            workers=settings.CONFIG.workers,
            blocking_threads=THREADS,
            backpressure=1024,
            respawn_failed_workers=True,
            workers_kill_timeout=5,
            log_level=LogLevels.error,
        )
        if not options["no_browser"]:
            opening = threading.Timer(1, webbrowser.open, [address])
            opening.daemon = True
            server.on_startup(opening.start)
        server.serve()


def _check_port(host: str, port: int) -> None:
    # Workers share their port, so they would not notice another copy of the site on it.
    try:
        socket.create_server((host, port)).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Port {port} is in use or not allowed. Try --port 8001.") from error


def lan_addresses() -> list[str]:
    """This machine's addresses, those of a home network first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    parsed = [ipaddress.ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [str(ip) for ip in parsed if not ip.is_loopback and not ip.is_link_local]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))
