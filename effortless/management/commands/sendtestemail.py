from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    help = "Sends a message to the given address, to try the mail settings."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.EMAIL_HOST:
            raise CommandError("Set EFFORTLESS_MAIL_HOST first.")
        server = f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT}"
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot send mail through {server}: {error}") from error
        self.stdout.write(f"Sent through {server}.")
