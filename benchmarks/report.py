"""One table of figures, each beside its target."""

import statistics
import time
from collections.abc import Callable, Iterable

QUICK = 20  # milliseconds, for a play action or a search
missed: list[str] = []


def heading(title: str) -> None:
    print(f"\n## {title}\n\n| Measure | Figure | Target | |\n|---|--:|--:|---|", flush=True)
    figure("The machine just now: a fixed loop", median([_loop] * 5), "ms")


def _loop() -> None:
    """A shared machine's speed drifts, and this shows by how much."""
    for number in range(200_000):
        len(str(number))


def figure(
    name: str, value: float, unit: str, most: float | None = None, least: float | None = None
) -> None:
    met = (most is None or value <= most) and (least is None or value >= least)
    target = f"≤ {most:g}" if most is not None else f"≥ {least:g}" if least is not None else ""
    shown = f"{value:,.0f}" if value >= 100 or value == int(value) else f"{value:.3g}"
    print(f"| {name} | {shown} {unit} | {target} | {'' if met else 'missed'} |", flush=True)
    if not met:
        missed.append(name)


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def median(actions: Iterable[Callable[[], object]]) -> float:
    return statistics.median(map(milliseconds, actions))
