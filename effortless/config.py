"""What a host can set in the environment. docs/hosting.md has the table."""

import os
import secrets
from pathlib import Path
from typing import Literal

import platformdirs
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="EFFORTLESS_", env_ignore_empty=True)

    data_dir: Path = platformdirs.user_data_path("effortless", appauthor=False)
    database_url: str = Field("", validation_alias="DATABASE_URL")
    secret_key: str = ""
    hosts: str = ""
    https: bool = False
    workers: int = Field(2, ge=1)
    debug: bool = False
    notice: str = ""
    closed: bool = False
    address: str = Field("", pattern=r"^(https?://[^/\s]+/?)?$")
    mail_host: str = ""
    mail_port: int = 587
    mail_security: Literal["starttls", "tls", "none"] = "starttls"
    mail_user: str = ""
    mail_password: str = Field("", repr=False)
    mail_from: str = "effortless@localhost"

    @property
    def site_address(self) -> str:
        """For links that leave by mail or from a command."""
        named = [host for host in self.hosts.replace(",", " ").split() if host[0] not in "*."]
        host = named[0] if named else "127.0.0.1"
        return self.address.rstrip("/") or (
            f"https://{host}" if self.https else f"http://{host}:8000"
        )

    def lasting_secret_key(self) -> str:
        """The host's key, or one made on first start and kept in the data directory."""
        self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self.secret_key:
            return self.secret_key
        path = self.data_dir / "secret-key"
        if not path.exists():
            draft = path.with_suffix(f".{os.getpid()}")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50), "ascii")
            draft.replace(path)
        return path.read_text("ascii")
