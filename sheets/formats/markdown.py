"""A character as Markdown, for a wiki, a vault or a forum."""

import re
from collections.abc import Iterable, Iterator

from rules.play.costs import effort_costs
from rules.play.state import Item
from rules.sheet.model import Ability, Sheet
from rules.sheet.skills import attack_training
from rules.words import capital, eased, listing, plural, rank_name
from sheets.formats.portable import Portable

# What could start markup anywhere, and what could only at the start of a line.
MARKUP = re.compile(r"[\\`*_\[\]<>#|~$]|&(?=#?\w+;)|^[-+=]")
NUMBERED = re.compile(r"^(\d+)([.)](?: |$))")
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")  # a terminal would obey these


def write(characters: Iterable[Portable]) -> bytes:
    pages = ("\n\n".join(_blocks(character.sheet)) + "\n" for character in characters)
    return "\n---\n\n".join(pages).encode()


def _text(text: str) -> str:
    """One line, in which a player's words stay words."""
    line = CONTROL.sub("", " ".join(text.split()))
    return NUMBERED.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", line))


def _paragraphs(text: str) -> list[str]:
    return [_text(line) for line in text.splitlines() if line.strip()]


def _table(*rows: Iterable[object]) -> str:
    head, *body = ([_text(str(cell)) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))


def _bullet(name: str, facts: Iterable[str | None] = (), text: str = "") -> str:
    said = ", ".join(filter(None, facts))
    line = f"- **{_text(name)}**" + (f" ({_text(said)})" if said else "")
    return "\\\n  ".join((line, *_paragraphs(text)))


def _blocks(sheet: Sheet) -> Iterator[str]:
    yield f"# {_text(sheet.name)}"
    flavor = f", with the {sheet.flavor.name} flavor" if sheet.flavor else ""
    yield f"*{_text(capital(sheet.sentence) + flavor)}*"
    yield _table(
        ("Tier", "Effort", "Armor", "Recovery", "Recoveries left", "Damage track", "XP"),
        (
            *(sheet.tier, sheet.effort.value, sheet.armor.value),
            f"1d6{sheet.recovery_bonus.value:+}",
            sum(not roll.used for roll in sheet.recoveries),
            *(sheet.track.label, sheet.play.xp),
        ),
    )
    costs = {pool.id: " / ".join(map(str, effort_costs(sheet, pool.id))) for pool in sheet.stats}
    yield _table(
        ("Stat", "Pool", "Current", "Edge", "Cost of Effort"),
        *(
            (pool.name, pool.maximum.value, pool.current, pool.edge.value, costs.get(id, ""))
            for id, pool in sheet.pools.items()
        ),
    )
    yield "## Attacks"
    yield _table(
        ("Attack", "Damage", "Range", "Roll", "Cost"),
        *(
            (
                a.name,
                "–" if a.harmless else a.damage.value,
                a.range,
                eased(a.steps.value),
                a.cost or "",
            )
            for a in sheet.attacks
        ),
    )
    for heading, bullets in _lists(sheet).items():
        if bullets:
            yield from (f"## {heading}", "\n".join(bullets))
    if notes := _paragraphs(sheet.play.notes.text):
        yield from ("## Notes", *notes)


def _lists(sheet: Sheet) -> dict[str, list[str]]:
    practice = [_bullet("Practiced", [f"{listing(sheet.practice)} weapons"])] * bool(sheet.practice)
    classes = attack_training(sheet.modifiers, sheet.rules)
    return {
        "Skills": [
            *(
                _bullet(s.name, (rank_name(s.rank), eased(s.steps.value), *s.notes))
                for s in (*sheet.defenses, *sheet.skills)
            ),
            *(_bullet(name, [rank_name(rank)]) for name, rank in classes.items() if rank),
            *practice,
        ],
        "Abilities": [_ability(ability) for ability in sheet.abilities],
        "Power shifts": [
            _bullet(s.name, (plural(s.copies, "shift"), *s.picks), s.text) for s in sheet.shifts
        ],
        f"Cyphers (limit {sheet.cypher_limit.value})": [*map(_item, sheet.cyphers)] or ["None."],
        "Artifacts": [*map(_item, sheet.artifacts)],
        "Gear": [*map(_item, sheet.gear), _bullet("Money", [f"{sheet.money:,} {sheet.currency}"])],
        "Companions": [
            _bullet(
                ally.name,
                (
                    f"level {ally.level.value}, health {ally.current} of {ally.health}",
                    f"damage {ally.damage}, Armor {ally.armor}",
                    *ally.tasks,
                ),
                ally.text,
            )
            for ally in sheet.companions
        ],
        "Conditions": [
            *(_bullet(c.label, [c.duration]) for c in sheet.play.conditions.values()),
            *(
                _bullet(wound.label, [f"{wound.points} lasting {capital(wound.pool)} damage"])
                for wound in sheet.play.wounds.values()
            ),
        ],
        "Story": [
            *(_bullet(label, text=text) for label, text in sheet.story.items()),
            *(_bullet("Arc", [arc.name], arc.goal) for arc in sheet.arcs.values()),
        ],
    }


def _ability(ability: Ability) -> str:
    copies = f"×{ability.copies}" if ability.copies > 1 else ""
    facts = (ability.cost, ability.action.lower(), copies, *ability.picks)
    return _bullet(ability.name, facts, ability.text)


def _item(item: Item) -> str:
    facts = (
        f"×{item.quantity}" if item.quantity != 1 else "",
        *item.figures,
        "depleted" if item.depleted else item.depletion and f"depletion {item.depletion}",
        "" if item.in_use else "put away",
    )
    return _bullet(item.name, facts, item.text)
