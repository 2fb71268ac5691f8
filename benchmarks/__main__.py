"""`make bench`, or `make bench ARGS="sheets live"` for some parts. See docs/performance.md."""

import argparse
import gc
import os
import tempfile
from random import Random

import django

from tests.browser.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks")
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--database-url", default="", help="An empty PostgreSQL, which it fills.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # Python keeps its compiled files unless told not to, as some containers do.
        site = Site(folder, DATABASE_URL=arguments.database_url, PYTHONDONTWRITEBYTECODE="")
        os.environ.update(site.environment)
        site.start()
        try:
            django.setup()
            measure(site, arguments.parts)
        finally:
            site.stop()


def measure(site: object, names: list[str]) -> None:
    from benchmarks import browser, commands, game, growth, load, pages, report
    from benchmarks.stage import Stage

    parts = [
        *(pages.sheets, game.game, pages.parties, growth.homebrew, browser.phone, browser.live),
        *(
            load.throughput,
            load.tables,
            browser.printing,
            pages.others,
            pages.importers,
            commands.commands,
        ),
        growth.stored,
    ]
    gc.set_threshold(10_000)  # as in a worker, since deriving is timed in this process
    stage = Stage(site, Random())
    for part in parts:
        if not names or part.__name__ in names:
            part(stage)
    print(f"\nMissed: {'; '.join(report.missed)}" if report.missed else "\nEvery target is met.")


main()
