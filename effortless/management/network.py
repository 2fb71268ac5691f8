"""This machine's addresses and ports."""

import errno
import ipaddress
import os
import socket
import time

import ifaddr
from django.core.management.base import CommandError

LOOPBACK, EVERYWHERE = ipaddress.ip_address("127.0.0.1"), ipaddress.ip_address("0.0.0.0")
Address = ipaddress.IPv4Address | ipaddress.IPv6Address


def reachable(host: Address) -> Address:
    """Where this machine finds a server that listens on the host."""
    if not host.is_unspecified:
        return host
    return LOOPBACK if host.version == 4 else ipaddress.ip_address("::1")


def in_url(host: Address) -> str:
    return f"[{host}]" if host.version == 6 else str(host)


def check_port(host: Address, port: int) -> None:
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


def wait_for(host: Address, port: int) -> None:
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
