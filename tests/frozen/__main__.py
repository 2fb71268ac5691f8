"""Freezes an example of each stored format: python -m tests.frozen

It writes the folder of the current version. Those of released versions are never made again.
"""

import os
import shutil
from pathlib import Path

import django

os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL="")
django.setup()

from django.conf import settings  # noqa: E402

from tests.frozen.examples import freeze  # noqa: E402

folder = Path(__file__).with_name(settings.VERSION)
shutil.rmtree(folder, ignore_errors=True)
folder.mkdir()
freeze(folder)
print(f"Wrote {folder}")
