"""The site as it ships, but with dice and random characters that are the same in every run."""

from functools import partial
from random import Random

from django.apps import AppConfig

from effortless.settings import *  # noqa: F403
from effortless.settings import INSTALLED_APPS

INSTALLED_APPS += ["tests.browser.settings.SeededDice"]


class SeededDice(AppConfig):
    name = "tests.browser"

    def ready(self):
        from sheets import writes

        writes.SystemRandom = partial(Random, 0)  # afresh for each write, whichever worker takes it
