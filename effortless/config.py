"""What a host can set in the environment. docs/hosting.md has the table."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import dj_database_url
import platformdirs
from django.apps import apps
from django.http.request import split_domain_port
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from rules.errors import Refusal


def _names(hosts: str) -> list[str]:
    return hosts.replace(",", " ").split()


def _usual_mail_port(others: dict[str, Any]) -> int:
    return 465 if others.get("mail_security") == "tls" else 587


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="EFFORTLESS_", env_ignore_empty=True)

    data_dir: Path = platformdirs.user_data_path("effortless", appauthor=False)
    database_url: str = Field("", validation_alias="DATABASE_URL", repr=False)
    secret_key: str = Field("", repr=False)
    hosts: str = ""
    https: bool = False
    workers: int = Field(2, ge=1)
    log_requests: bool = False
    debug: bool = False
    notice: str = ""
    closed: bool = False
    address: str = ""
    mail_host: str = ""
    mail_security: Literal["starttls", "tls", "none"] = "starttls"
    mail_port: int = Field(default_factory=_usual_mail_port, ge=1, le=65535)
    mail_user: str = ""
    mail_password: str = Field("", repr=False)
    mail_from: str = "effortless@localhost"

    @field_validator("hosts")
    @classmethod
    def _check_hosts(cls, hosts: str) -> str:
        for name in _names(hosts):
            if name != "*" and split_domain_port(name) != (name.lower(), ""):
                raise Refusal(
                    f"EFFORTLESS_HOSTS takes bare names, such as sheets.example.org, not “{name}”."
                )
        return hosts

    @field_validator("address")
    @classmethod
    def _check_address(cls, address: str) -> str:
        if address and not re.fullmatch(r"https?://[^/\s]+/?", address):
            raise Refusal("EFFORTLESS_ADDRESS must look like https://sheets.example.org.")
        return address.rstrip("/")

    @property
    def host_names(self) -> list[str]:
        return _names(self.hosts)

    @property
    def site_address(self) -> str:
        """For links that leave by mail or from a command."""
        named = [host for host in self.host_names if host[0] not in "*."]
        host = named[0] if named else "127.0.0.1"
        return self.address or (f"https://{host}" if self.https else f"http://{host}:8000")

    def postgres(self) -> dict[str, Any]:
        """Django's settings for DATABASE_URL. A refusal never quotes it: it holds a password."""
        try:
            database: dict[str, Any] = dict(dj_database_url.parse(self.database_url))
        except ValueError:
            database = {}
        if database.get("ENGINE") != "django.db.backends.postgresql":
            raise Refusal(
                "DATABASE_URL must look like postgresql://user:password@host/name, "
                "with any punctuation in the password percent-encoded."
            )
        if not find_spec("psycopg"):
            raise Refusal("DATABASE_URL needs the postgres extra: pip install '.[postgres]'")
        # Without these, a database that has gone silent holds a request for a quarter of an hour.
        patience = {"connect_timeout": 5, "tcp_user_timeout": 15_000, "keepalives_idle": 15}
        # Planning a query takes PostgreSQL longer than running it.
        planned_once = {"server_side_binding": True, "prepare_threshold": 2}
        options = patience | planned_once | database.get("OPTIONS", {})
        return database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}

    def make_data_dir(self) -> None:
        self.data_dir = self.data_dir.expanduser().absolute()
        try:
            self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.data_dir / "lock").open("ab").close()
            if not self.database_url and not self.sqlite_file.exists():
                self.sqlite_file.touch(mode=0o600)
        except OSError as error:
            raise Refusal(
                f"Cannot write to the data directory {self.data_dir} ({error.strerror}). "
                "Set EFFORTLESS_DATA_DIR to a folder of your own."
            ) from error

    @property
    def sqlite_file(self) -> Path:
        return self.data_dir / "effortless.sqlite3"


def from_environment() -> Config:
    try:
        config = Config()
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"EFFORTLESS_{str(fault['loc'][0]).upper()}: {fault['msg']}.") from None
    config.make_data_dir()
    return config


def stored_secret_key() -> str:
    key: str = apps.get_model("effortless", "SecretKey").objects.get().value
    return key
