"""Builds and prints a character with the installed `effortless` whose path is given."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.hosting.servers import Player, Server

SENTENCE = {"descriptor": "strong", "type": "warrior", "focus": "masters-weaponry"}


def printed(pdf):
    done = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return " ".join(done.stdout.decode().split())


def build_and_print(server):
    player = Player(server)
    sheet = player.follow("/new/", "begin").partition("build/")[0]
    for slot, value in SENTENCE.items():
        player.post(f"{sheet}build/{slot}/", "pick", slot=slot, value=value)
    player.post(f"{sheet}build/story/", "write_in", slot="name", text="Ray")
    player.post(f"{sheet}build/review/", "finish", for_me=1)
    files = re.findall(
        r'"(/static/[^"]+)"', player.get(sheet).text + player.get("/admin/login/").text
    )
    assert files and all(player.get(file).body for file in files)
    text = printed(player.get(f"{sheet}sheet.pdf").body)
    assert "Ray" in text and "Strong Warrior who Masters Weaponry" in text

    server.run("generate", "--name", "Ada", "--format", "pdf", "--output", "ada.pdf")
    assert "Ada" in printed((server.folder / "ada.pdf").read_bytes())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), command=[sys.argv[1]], PYTHONPATH="")
        try:
            build_and_print(server.start())
        finally:
            server.kill()
    print("The installed wheel built and printed a character.")
