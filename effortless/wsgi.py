import gc
import multiprocessing
import os
import signal
import threading
import time

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "effortless.settings")
_django = get_wsgi_application()

from effortless.health import with_health  # noqa: E402
from effortless.watching import with_watching  # noqa: E402
from srd_data.loading import built_in  # noqa: E402


def _stop_with(parent: multiprocessing.process.BaseProcess) -> None:
    # A worker that outlived a killed server would keep its port.
    parent.join()
    for _ in range(8):  # one that is still starting can miss the signal
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(1)
    os._exit(1)


application = with_watching(with_health(_django))
# Loaded now, so that no request waits for them.
built_in(), reverse("home"), str(settings.SECRET_KEY)
connection.close()  # requests are served on other threads
gc.freeze()  # the catalog lives as long as the process, so the collector need not walk it
if _parent := multiprocessing.parent_process():
    threading.Thread(target=_stop_with, args=[_parent], daemon=True).start()
