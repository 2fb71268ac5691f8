"""The plain text that online character builders export: a sentence, totals, underlined sections."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.content.catalog import Catalog
from rules.content.effects import STATS
from rules.content.entries import Descriptor, Type
from rules.errors import Refusal
from sheets.formats.foreign import Transcript, check_for_wounds, number, reach
from sheets.formats.limits import LARGEST_TEXT
from sheets.formats.portable import Portable

LABEL = "Imported from text"
LONGEST_SENTENCE = 500
NEARLY_FULL = 70  # the export wraps at 80 columns, indentation included
RULE = re.compile(r"[-–—=]{3,}")
POOL_LINE = re.compile(r"(?i)\bmight\s?:[^\r\n:]{0,80}pool\s?:")
POOL = re.compile(
    r"(?i)(.{0,40}?)pool ?: ?(.{0,20}?) edge ?: ?(.{0,20}?)(?: defen[sc]e ?: ?(\w+))?"
)
SKILL = re.compile(r"(.+) \((\w+)\)")
COST = re.compile(r"(?i)costs (\S{1,20} .{1,40}?) points?\.?")
DEVICE = re.compile(r"(?i)(.+) \(level ([^,()]{1,20})(?:, ?[^()]{0,60})?\)")
ATTACK = re.compile(
    r"(?i)an? (?:(light|medium|heavy) )?(?:(might|speed|intellect) )?(?:attack )?"
    r"(?:(eased|hindered) by (\w+) steps? )?doing (\S{1,20}) damage([^.]{0,80})\.? ?(.*)",
    re.DOTALL,
)
SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
STEPS = {"increas": "pools", "mov": "edge", "extra": "effort", "skill": "skill", "other": "other"}
NEEDED = ("special abilities", "skills", "cyphers", "equipment", "advancements")


class Listed(NamedTuple):
    title: str
    lines: list[str]  # those indented under the title

    @property
    def text(self) -> str:
        return _unwrap(self.lines)


def is_export(text: str) -> bool:
    return bool(POOL_LINE.search(text))


def read(text: str, catalog: Catalog) -> Portable:
    if len(text) > LARGEST_TEXT:
        raise Refusal(f"A text export holds at most {LARGEST_TEXT:,} characters.")
    if len(POOL_LINE.findall(text)) > 1:
        raise Refusal("This text holds more than one character. Give each a file of its own.")
    lines = [_tidy(line) for line in text.splitlines()]
    start = next((n for n, line in enumerate(lines) if POOL_LINE.match(line.strip())), 0)
    sections = _sections(lines[start:])
    check_for_wounds(" ".join(sections[""]))
    paper = _sentence(lines[:start], catalog)
    if missing := [name for name in NEEDED if name not in sections]:
        raise Refusal(f"This text export has no section “{missing[0].title()}”. Is it cut short?")
    for entry in _entries(sections.pop("special abilities"), "Special Abilities"):
        cost = COST.fullmatch(entry.lines[0]) if entry.lines else None
        paper.ability(entry.title, _unwrap(entry.lines[bool(cost) :]), cost[1] if cost else None)
    _skills(paper, sections.pop("skills"))
    _totals(paper, sections.pop(""))
    for entry in _entries(sections.pop("attacks", []), "Attacks"):
        _attack(paper, entry)
    paper.fields["cypher_limit"] = number(_take(sections["cyphers"], "Limit"), "The cypher limit")
    _devices(paper, "cypher", sections.pop("cyphers"))
    _devices(paper, "artifact", sections.pop("artifacts", []))
    _equipment(paper, sections.pop("equipment"))
    _advancements(paper, sections.pop("advancements"))
    for heading, rest in sections.items():
        paper.note(heading.capitalize(), _unwrap(rest))
    return paper.character(LABEL)


def _tidy(line: str) -> str:
    """Any indentation becomes one tab, and any other run of spaces one space."""
    words = " ".join(line.split())
    return f"\t{words}" if words and line[0].isspace() else words


def _sections(lines: list[str]) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {"": []}
    current = sections[""]
    for line in lines:
        if not RULE.fullmatch(line.strip()):
            current.append(line)
            continue
        while current and not current[-1]:
            current.pop()
        if current:
            heading = current.pop().strip().lower()
            current = sections.setdefault(heading, [])
    return sections


def _continues(before: str, line: str) -> bool:
    """Whether the line's first word would not have fitted on the line before."""
    return bool(before and line) and len(before) + len(line.split()[0]) >= NEARLY_FULL


def _unwrap(lines: list[str]) -> str:
    text = ""
    for before, line in zip(["", *lines], lines, strict=False):
        text += (" " if _continues(before, line) else "\n") + line.strip()
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def _take(lines: list[str], name: str, needed: bool = True) -> str:
    """Removes the line “Name: value”, and returns the value."""
    found = [line for line in lines if line.partition(":")[0].strip().lower() == name.lower()]
    values = {line.partition(":")[2].strip() for line in found}
    if len(values) > 1 or (needed and not values):
        raise Refusal(f"This text export needs one line “{name}: …”, and has {len(found)}.")
    for line in found:
        lines.remove(line)
    return values.pop() if values else ""


def _entries(lines: list[str], section: str, ending: re.Pattern[str] | None = None) -> list[Listed]:
    """With `ending`, a title may be wrapped, and goes on until a line that matches it."""
    entries: list[Listed] = []
    for before, line in zip(["", *lines], lines, strict=False):
        last = entries[-1] if entries else None
        if not line or line[0] == "\t":
            if last and (line or last.lines):
                last.lines.append(line.strip())
            elif line:
                raise Refusal(f"Under {section}, “{line.strip()[:40]}” has no name above it.")
        elif last and ending and _continues(before, line) and not ending.search(before):
            entries[-1] = Listed(f"{last.title} {line}", [])
        elif last and not last.lines and before and line.endswith("."):
            raise Refusal(
                f"Under {section}, the text of “{last.title[:40]}” is not indented, so it cannot "
                "be told from a name. Use the file as the builder saved it."
            )
        else:
            entries.append(Listed(line, []))
    return entries


def _sentence(lines: list[str], catalog: Catalog) -> Transcript:
    """“Ann is a Rugged Explorer who Hunts with a Stealth Flavor in a Historical world”."""
    lines = [line.strip() for line in lines if line and not RULE.fullmatch(line.strip())]
    first = next((n for n, line in enumerate(lines) if re.search(r"(?i)\bis an?\b", line)), 0)
    sentence = " ".join(lines[first:])[:LONGEST_SENTENCE]
    match = re.fullmatch(r"(?i)(?:(.*) )?is an? (.+?) who (.+)", sentence)
    if match is None:
        raise Refusal("A text export begins “Name is a Descriptor Type who Focus”. This does not.")
    paper, words, rest = Transcript(catalog, match[1] or ""), match[2].split(), match[3]
    paper.note("", "\n".join(lines[:first]))
    for field, pattern in (("genre", "in an? (.+) world"), ("flavor", "with an? (.+) flavou?r")):
        if part := re.fullmatch(rf"(?i)(.+) {pattern}\.?", rest):
            rest, paper.fields[field] = part[1], part[2]
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in reversed(range(len(words)))]
    descriptor, type_ = max(
        splits,
        key=lambda split: (
            bool(catalog.named(Type, split[1])) + bool(catalog.named(Descriptor, split[0]))
        ),
    )
    paper.fields.update(descriptor=descriptor, type=type_, focus=rest, abilities_add_training=True)
    return paper


def _totals(paper: Transcript, lines: list[str]) -> None:
    pools, edge, current = {}, {}, {}
    ratings = {"Initiative": _take(lines, "Initiative", needed=False)}
    for stat in STATS:
        name = stat.title()
        match = POOL.fullmatch(_take(lines, name))
        if match is None:
            raise Refusal(f"The line for {name} must read “{name}: Pool: 10 Edge: 0”.")
        pools[stat], edge[stat] = number(match[2], f"{name} Pool"), number(match[3], f"{name} Edge")
        if pencilled := match[1].strip("_ "):
            current[stat] = number(pencilled, f"Current {name}")
        ratings[f"{name} defense"] = match[4]
    for task, rating in ratings.items():
        # “Practiced” is printed for a task with no rating too, so the list of skills decides.
        if rating and paper.rank(task, rating):
            paper.skill(task, rating)
    paper.fields.update(pools=pools, edge=edge, current=current)
    for field, name in (("effort", "Effort"), ("armor", "Armor"), ("xp", "Experience Points")):
        paper.fields[field] = number(_take(lines, name), name)
    paper.recovery(_take(lines, "Recovery Roll"))
    printed = r"(?i)rested > .*|hale > .*|damage track:|alt experience points: 0|"
    _keep(paper, [line for line in lines if not re.fullmatch(printed, line.strip())])


def _keep(paper: Transcript, lines: list[str]) -> None:
    paper.note("", "\n".join(line.strip() for line in lines))
    paper.tell("Kept in the notes", (line.strip()[:80] for line in lines))


def _skills(paper: Transcript, lines: list[str]) -> None:
    rated = re.compile(r"(?i)^\t|\((inability|practiced|trained|specialized|expert)\)$")
    for entry in _entries(lines, "Skills", rated):
        match = SKILL.fullmatch(entry.title)
        if match is None:
            raise Refusal(f"The skill “{entry.title[:60]}” needs a rating, such as (Trained).")
        paper.skill(match[1], match[2])


def _attack(paper: Transcript, entry: Listed) -> None:
    match = ATTACK.fullmatch(" ".join(filter(None, entry.lines)))
    if match is None:
        paper.attack(entry.title, entry.text)
        paper.report.append(f"The figures of the attack {entry.title[:60]} were not understood.")
        return
    words = (part and part.lower() for part in match.groups()[:6])
    weight, stat, direction, count, damage, distance = words
    steps = None
    if direction:
        steps = SPELLED.index(count) if count in SPELLED else number(count, "An attack's steps")
        steps *= 1 if direction == "eased" else -1
    points = number(damage, f"The damage of {entry.title[:60]}")
    figures = {"weight": weight, "stat": stat, "steps": steps, "range": reach(distance)}
    paper.attack(entry.title, match[7], damage=points, **figures)


def _devices(paper: Transcript, kind: str, lines: list[str]) -> None:
    for entry in _entries(lines, f"{kind.title()}s"):
        match = DEVICE.fullmatch(entry.title[:300])
        name, level = match.groups() if match else (entry.title, "")
        depletion = re.search(r"(?i)depletion: ?([^\n.]{1,80})", entry.text)
        paper.device(kind, name, entry.text, level, depletion=depletion and depletion[1])


def _bullets(lines: list[str]) -> Iterator[str]:
    text = "\n".join(line.strip() for line in lines)
    return filter(None, (" ".join(one.split()) for one in re.split(r"(?m)^[-–—•*](?: |$)", text)))


def _equipment(paper: Transcript, lines: list[str]) -> None:
    money = _take(lines, "Money", needed=False) or "0"
    if re.fullmatch(r"-?([0-9]{1,11}|[1-9][0-9]{0,2}(,[0-9]{3}){1,3})", money):
        paper.fields["money"] = int(money.replace(",", ""))
    else:
        _keep(paper, [f"Money: {money}"])
    armor_left = paper.fields["armor"]
    for line in _bullets(lines):
        name, _, more = line.partition(". Granted from")
        if len(name) > 60:
            name, more = name[:60].rpartition(" ")[0].rstrip(",") + "…", line
        weight = re.search(r"\b(light|medium|heavy) armou?r\b", name.lower())
        figures = {"kind": "armor", "weight": weight[1]} if weight else {}
        item = paper.gear(name, line if more else "", **figures)
        if item.kind == "armor":
            # The export does not say what is worn, but its Armor total rules some out.
            item.in_use = item.armor_rating <= armor_left
            armor_left = 0 if item.in_use else armor_left


def _advancements(paper: Transcript, lines: list[str]) -> None:
    paper.fields.update(tier=number(_take(lines, "Tier"), "Tier"), steps=[])
    unread = []
    for line in filter(None, lines):
        box = re.fullmatch(r"\s?\[ ?(\S?) ?\] ?(.+)", line.lower())
        step = next((id for word, id in STEPS.items() if box and box[2].startswith(word)), None)
        if box is None or step is None:
            unread.append(line)
        elif box[1]:
            paper.fields["steps"].append(step)
    _keep(paper, unread)
