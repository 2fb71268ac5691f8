import gc
import multiprocessing
import os
import signal
import sys
import threading
import time

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.template import engines
from django.urls import reverse

gc.disable()  # until all is loaded
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "effortless.settings")
_django = get_wsgi_application()

from effortless.health import with_health  # noqa: E402
from effortless.watching import with_watching  # noqa: E402
from rules.content.search import index_of  # noqa: E402
from srd_data.loading import built_in  # noqa: E402


def _stop_with(parent: multiprocessing.process.BaseProcess) -> None:
    # A worker that outlived a killed server would keep its port.
    parent.join()
    for _ in range(8):  # one that is still starting can miss the signal
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(1)
    os._exit(1)


def _warm_up() -> None:
    """What the first player at a table would otherwise wait for."""
    templates = engines["jinja2"]
    for name in ("sheet", "prompts", "lists", "vitals", "panels/roll", "panels/result"):
        templates.get_template(f"sheets/{name}.html")
    templates.get_template("gm_screen/table.html")
    index_of(built_in())
    gc.freeze()


# A thread that holds the database's write lock waits this long for its turn after every query.
sys.setswitchinterval(0.0005)
gc.set_threshold(10_000)  # so that what a request makes is gone before it is looked at
application = with_watching(with_health(_django))
# Loaded now, so that no request waits for them.
built_in(), reverse("home"), str(settings.SECRET_KEY)
connection.close()  # requests are served on other threads
gc.freeze()  # the catalog lives as long as the process, so the collector need not walk it
gc.enable()
threading.Thread(target=_warm_up, daemon=True).start()
if _parent := multiprocessing.parent_process():
    threading.Thread(target=_stop_with, args=[_parent], daemon=True).start()
