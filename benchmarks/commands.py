"""The `effortless` command, start-up included."""

import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.report import figure, heading, milliseconds
from benchmarks.stage import Stage


def commands(stage: Stage) -> None:
    heading("Commands")
    stage.site.stop()
    figure("A second start, until it answers", milliseconds(stage.site.start) / 1000, "s", most=2)

    def timed(line: str, most: float | None = None, **environment: str) -> None:
        command = [sys.executable, "-c", "from effortless.cli import main; main()", *line.split()]
        run = partial(subprocess.run, env=stage.site.environment | environment, cwd=folder)
        taken = milliseconds(partial(run, command, check=True, capture_output=True))
        figure(f"`{line}`", taken / 1000, "s", most)

    with tempfile.TemporaryDirectory() as folder:
        timed("catalog")
        timed("generate --output one.json")
        timed("generate --count 1000", 20)
        timed("generate --count 1000 --tier 6", 20)
        timed("generate --count 6 --format pdf --output six.pdf")
        timed("convert one.json --format foundry")
        timed("convert six.pdf")
        timed("generate --count 200 --format pdf --output many.pdf")
        if document := os.environ.get("REFERENCE_DOCX"):
            shutil.copy(document, Path(folder, "reference.docx"))
            timed("import-srd reference.docx")
        timed("backup site.backup")
        timed("restore site.backup", EFFORTLESS_DATA_DIR=str(Path(folder, "new")), DATABASE_URL="")
