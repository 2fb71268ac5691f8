import os
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from srd_data.loading import built_in, load_packs
from tests.helpers import Visitor, catalog

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def _no_skipping_in_ci():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing. {report.longrepr[2]}"
    return report


pytest_runtest_makereport = pytest.hookimpl(wrapper=True)(_no_skipping_in_ci)
pytest_make_collect_report = pytest_runtest_makereport


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        load_packs()
        built_in()  # cached from here on, so it outlives tests that empty the database


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """The site's dice and random characters fall the same way in every run."""
    rng = Random(0)
    monkeypatch.setattr("sheets.writes.SystemRandom", lambda: rng)


@pytest.fixture(name="catalog", scope="session")
def catalog_fixture():
    return catalog()


@pytest.fixture
def owner(db):
    return Visitor()


@pytest.fixture
def stranger(db):
    return Visitor()


@pytest.fixture
def gm(db):
    return Visitor()
