"""Many requests at once. The client shares the machine with the server."""

import asyncio
import gc
import re
import statistics
import time
from itertools import cycle

import aiohttp
import psutil

from benchmarks.report import figure, heading
from benchmarks.stage import FORM, Stage, User, form
from sheets.loading import REMEMBERED

CONNECTIONS, SECONDS = 8, 5
TABLES, EVENING, TURN, POLL = 50, 30, 5.0, 0.65  # POLL is that of static/app.js
WATCH = re.compile(rb'data-watch="([^"]+)"')


def throughput(stage: Stage) -> None:
    heading(f"Throughput, {CONNECTIONS} connections")
    for tier, target in ((1, 300), (6, 200)):
        user = stage.user()
        urls = [stage.character(user, tier).get_absolute_url() for _ in range(10 * REMEMBERED)]
        rate = asyncio.run(_hammer(stage, user, urls[:20]))
        figure(f"Sheets, tier {tier}, of 20 characters", rate, "a second", least=target)
        rate = asyncio.run(_hammer(stage, user, urls))
        figure(f"Sheets, tier {tier}, each derived afresh", rate, "a second", least=target)
    figure(
        "Polls", asyncio.run(_hammer(stage, user, [stage.character(user).watch_url])), "a second"
    )


async def _hammer(stage: Stage, user: User, urls: list[str]) -> float:
    paths, end = cycle(urls), time.monotonic() + SECONDS

    async def connection(session: aiohttp.ClientSession) -> int:
        count = 0
        while time.monotonic() < end:
            async with session.get(next(paths)) as response:
                await response.read()
            count += 1
        return count

    async with aiohttp.ClientSession(
        stage.site.url,
        headers=user.headers,
        cookie_jar=aiohttp.DummyCookieJar(),
        auto_decompress=False,
        raise_for_status=True,
    ) as session:
        return (
            sum(await asyncio.gather(*(connection(session) for _ in range(CONNECTIONS)))) / SECONDS
        )


class Evening:
    """Open pages that poll and refresh as the real ones do, and a player acting at each table."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.errors = stage, 0
        self.actions: list[float] = []
        self.tables = [stage.party(5, stage.rng.randint(1, 6)) for _ in range(TABLES)]

    async def run(self) -> None:
        self.end = time.monotonic() + TURN + EVENING
        pages = []
        for gm, party, players in self.tables:
            pages.append(self._page(gm, party.get_absolute_url(), None))
            first = self.stage.rng.random() * TURN
            for turn, (user, character) in enumerate(players):
                pages.append(
                    self._page(user, character.get_absolute_url(), first + (turn + 1) * TURN)
                )
        await asyncio.gather(*pages)

    async def _page(self, user: User, url: str, first_turn: float | None) -> None:
        due = float("inf") if first_turn is None else time.monotonic() + first_turn
        await asyncio.sleep(self.stage.rng.random() * TURN)
        async with aiohttp.ClientSession(
            self.stage.site.url, headers=user.headers | FORM
        ) as session:

            async def fetch(path: str, body: bytes | None = None) -> tuple[int, str]:
                async with session.request("POST" if body else "GET", path, data=body) as reply:
                    self.errors += reply.status >= 400
                    found = WATCH.search(await reply.read())
                    return reply.status, found[1].decode() if found else ""

            _, watch = await fetch(url)
            while (now := time.monotonic()) < self.end:
                if now >= due:
                    _, watch = await fetch(
                        url + "?panel=result", form("roll", task="attack:unarmed")
                    )
                    self.actions.append((time.monotonic() - now) * 1000)
                    due += 5 * TURN
                elif (await fetch(watch))[0] == 200:
                    _, watch = await fetch(url)
                await asyncio.sleep(max(0, min(POLL, due - time.monotonic())))


def tables(stage: Stage) -> None:
    heading(f"{TABLES} tables of six open pages, each acting every {TURN:g} s")
    evening, workers = Evening(stage), psutil.Process(stage.site.process.pid).children()
    before = sum(sum(worker.cpu_times()[:2]) for worker in workers)
    gc.freeze()  # or the client's own pauses would count against the server
    asyncio.run(evening.run())
    used = sum(sum(worker.cpu_times()[:2]) for worker in workers) - before
    figure(
        f"95th percentile of {len(evening.actions)} actions",
        statistics.quantiles(evening.actions, n=20)[-1],
        "ms",
        most=100,
    )
    figure("Errors", evening.errors, "", most=0)
    figure("Cores that the server used", used / (EVENING + TURN / 2), "")
    memory(stage, "after that")


def memory(stage: Stage, when: str) -> None:
    workers = psutil.Process(stage.site.process.pid).children()
    largest = max(worker.memory_info().rss for worker in workers) / 2**20
    figure(f"Largest worker, {when}", largest, "MB", most=150)
    if helpers := [child for worker in workers for child in worker.children()]:
        figure("Its press", max(h.memory_info().rss for h in helpers) / 2**20, "MB")
