"""Players who keep earning XP until they are stopped, or the server is."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from threading import Event

from tests.hosting.servers import Player, rows_of, wait_until

MOST_WRITES = 20_000


class Earner(Player):
    def __init__(self, server):
        super().__init__(server)
        self.surprise()
        self.id = self.sheet.split("/")[2]
        self.acknowledged = 0

    def earn_next(self, status=303):
        """Until a touch is acknowledged, this sends the same one again."""
        reply = self.earn(f"touch-{self.acknowledged}", status)
        self.acknowledged += reply.status == 303
        return reply

    def keep_earning(self, enough):
        """Returns whether the server went away."""
        try:
            while not enough.is_set() and self.acknowledged < MOST_WRITES:
                self.earn_next()
        except (ConnectionError, HTTPException):
            return True
        return False


@contextmanager
def earning(players):
    """Starts once each has had a write acknowledged. Yields the futures of `keep_earning`."""
    enough, before = Event(), {player: player.acknowledged for player in players}
    with ThreadPoolExecutor(len(players)) as threads:
        running = [threads.submit(player.keep_earning, enough) for player in players]
        try:
            wait_until(
                lambda: (
                    all(player.acknowledged > before[player] for player in players)
                    or any(future.done() for future in running)
                )
            )
            yield running
        finally:
            enough.set()
    for future in running:
        future.result()


def touches(backup, player):
    """The numbers of the player's touches in the character's history."""
    events = (e for e in rows_of(backup)["sheets.event"] if e["character_id"] == player.id)
    return [int(event["text"].rpartition("-")[2]) for event in events if event["xp"]]
