import atexit
import os
import shutil
import tempfile

# Tests never touch the user's own data directory.
_data_dir = tempfile.mkdtemp(prefix="effortless-test-")
os.environ["EFFORTLESS_DATA_DIR"] = _data_dir
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)

from effortless.settings import *  # noqa: E402, F403
from effortless.settings import DATA_DIR, DATABASES  # noqa: E402

SECRET_KEY = "for tests"
STATIC_ROOT = None
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads meet the same locks as on a real site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
