import gc
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "effortless.settings")
_django = get_wsgi_application()

from effortless.watching import with_watching  # noqa: E402
from srd_data.loading import built_in  # noqa: E402

application = with_watching(_django)
built_in()
gc.freeze()  # the catalog lives as long as the process, so the collector need not walk it
