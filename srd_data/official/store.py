"""The imported text. It is never cached, so a running server sees an import at once."""

from collections.abc import Iterable, Mapping

from django.db import transaction

from srd_data.official.models import OfficialText


def replace(texts: Mapping[str, str]) -> None:
    with transaction.atomic():
        remove()
        OfficialText.objects.bulk_create(OfficialText(key, text) for key, text in texts.items())


def remove() -> int:
    return OfficialText.objects.all().delete()[0]


def is_imported() -> bool:
    return OfficialText.objects.exists()


def texts_for(keys: Iterable[str]) -> dict[str, str]:
    return dict(OfficialText.objects.filter(key__in=set(keys)).values_list("key", "text"))
