"""A later version of the program: the same, with one more migration."""

from effortless.settings import *  # noqa: F403
from effortless.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.hosting.next_release"]
