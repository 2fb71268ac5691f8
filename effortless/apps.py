from django.apps import AppConfig
from django.db.backends.signals import connection_created

from effortless.connections import close_abandoned


class EffortlessConfig(AppConfig):
    name = "effortless"

    def ready(self) -> None:
        connection_created.connect(close_abandoned)
