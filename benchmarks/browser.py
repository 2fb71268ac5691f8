"""What needs Chromium: weight, paint on a slow phone, PDF against browser print, live updates."""

import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle

from playwright.sync_api import Browser, Page, sync_playwright

from accounts.devices import COOKIE
from benchmarks.load import memory
from benchmarks.report import figure, heading, median, milliseconds
from benchmarks.stage import Stage, User

LAYOUTS, PRINTED = ("full", "one-page", "cards", "large"), 11
SLOW_LINE = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 94_000,
}
LARGEST_PAINT = """() => new Promise(done => new PerformanceObserver(
    list => done(list.getEntries().at(-1).startTime)
).observe({type: "largest-contentful-paint", buffered: true}))"""
WEIGHT = """() => performance.getEntries().filter(e => !e.name.includes("/watch/"))
    .reduce((sum, e) => sum + (e.encodedBodySize || 0), 0)"""
SEEN_AT = """([selector, text]) => new Promise(done => {
    const look = () => document.querySelector(selector).textContent == text && done(Date.now());
    const anything = {subtree: true, characterData: true, childList: true};
    new MutationObserver(look).observe(document.body, anything);
    look();
})"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def _page(browser: Browser, stage: Stage, user: User) -> Page:
    context = browser.new_context(base_url=stage.site.url, viewport={"width": 390, "height": 844})
    context.add_cookies([{"name": COOKIE, "value": user.token, "url": stage.site.url}])
    return context.new_page()


def phone(stage: Stage) -> None:
    heading("The sheet on a slow phone")
    user = stage.user()
    urls = {tier: stage.character(user, tier).get_absolute_url() for tier in (1, 6)}
    with chromium() as browser:
        for tier, url in urls.items():
            paints = []
            for _ in range(5):
                page = _page(browser, stage, user)
                time.sleep(1)  # Chromium keeps both cores busy for a while as it opens a window
                tools = page.context.new_cdp_session(page)
                tools.send("Network.enable")
                tools.send("Network.emulateNetworkConditions", SLOW_LINE)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                page.goto(url)
                paints.append(page.evaluate(LARGEST_PAINT))
                weight = page.evaluate(WEIGHT) / 1000
                page.context.close()
            figure(
                f"Cold and compressed, tier {tier}", weight, "kB", most=35 if tier == 1 else None
            )
            figure(f"Largest paint, tier {tier}", statistics.median(paints), "ms", most=600)


def printing(stage: Stage) -> None:
    heading("PDF, the whole download of a character not printed before")
    user = stage.user()
    size = PRINTED * len(LAYOUTS)
    casts = {t: [stage.character(user, t).get_absolute_url() for _ in range(size)] for t in (1, 6)}
    first = stage.character(user).get_absolute_url()
    parties = {size: stage.party(size, 3) for size in (6, 20)}
    crowd = [(other := stage.user(), stage.character(other).get_absolute_url()) for _ in range(20)]
    figure("A worker's first PDF", milliseconds(partial(user.send, first + "sheet.pdf")), "ms")
    with chromium() as browser:
        page = _page(browser, stage, user)
        for tier, urls in casts.items():
            theirs: list[float] = []
            ours: dict[str, list[float]] = defaultdict(list)
            for url, layout in zip(urls, cycle(LAYOUTS)):
                page.goto(url)
                theirs.append(milliseconds(page.pdf))
                ours[layout].append(
                    milliseconds(partial(user.send, f"{url}sheet.pdf?layout={layout}"))
                )
            printed = statistics.median(theirs[1:])
            figure(f"Warm Chromium printing the loaded page, tier {tier}", printed, "ms")
            for layout, times in ours.items():
                figure(
                    f"Layout {layout}, tier {tier}",
                    statistics.median(times),
                    "ms",
                    round(printed / 2),
                )
    figure("Blank sheet", median([partial(user.send, "/blank.pdf")] * 5), "ms")
    for size, (gm, party, _) in parties.items():
        printing = partial(gm.send, f"/p/{party.id}/party.pdf")
        figure(f"A party of {size}", milliseconds(printing), "ms")
    with ThreadPoolExecutor(len(crowd)) as threads:
        files = list(threads.map(lambda one: one[0].send(one[1] + "sheet.pdf"), crowd))
    figure("Simultaneous downloads that succeed", len(files), "", least=20)
    memory(stage, "right after them")


def live(stage: Stage) -> None:
    heading("A change reaching another screen")
    gm, party, players = stage.party(6, 3)
    (player, character), delays = players[0], []
    with chromium() as browser:
        sheet, table = _page(browser, stage, player), _page(browser, stage, gm)
        sheet.goto(character.get_absolute_url())
        table.goto(party.get_absolute_url())
        for xp in range(501, 531):
            time.sleep(stage.rng.random())
            sent = time.time() * 1000
            gm.do(party.get_absolute_url(), "award_xp", who=character.id, change=1)
            page, place = (sheet, "#xp b") if xp % 2 else (table, ".counts > :last-child b")
            delays.append(page.evaluate(SEEN_AT, [place, str(xp)]) - sent)
    figure("Median of 30", statistics.median(delays), "ms", most=500)
    figure("Worst", max(delays), "ms", most=1000)
