import pytest

from srd_data.official.docx import read_paragraphs
from srd_data.official.matching import match
from tests.helpers import catalog
from tests.srd_data.official_files import write_docx, write_xml

ABILITIES = [
    "Abilities—B",
    "Bash (1 Might point): You thump a foe. Action.",
    "Blessing of the Gods: Pick from these gifts:",
    "A warm hearth",
    "Rain (2 Intellect points). It drizzles.",
    "Second Thoughts: Swap a gift at dawn. Enabler.",
    "Blind Machine (6 Speed points): The lens goes dark and",
    "stays dark. Action.",
    "Cameras count as machines.",
    "Abilities—C",
    "Cloud Knitting (3 Intellect points): Nobody has heard of this. Action.",
    "Noble’s Courage (3+ Intellect points): Chin up. Action.",
    "Optional Rule: Rope",
    "Rope is useful.",
]
DESCRIPTORS = [
    *("Brash", "Strong", "Tough"),
    "STRONG",
    "Doors fear you.",
    "You gain the following characteristics:",
    "Insight: This trait only shares a name with an ability.",
    "Dragonbreath (3 Might points): You cough up sparks. Action.",
    "1. They needed a piano moved.",
    "OPTIONAL RULE: MORE DESCRIPTORS",
    "Try it at home.",
]
FOCI = [
    "Abides in Stone",
    "You are a boulder with opinions.",
    "Tier 1: Golem Body",
    "Tier 3: Golem Stomp or",
    "Weaponization",
    "Tier 6: Mind Surge",
    "GM Intrusions: The floor gives way.",
    "Blazes Paths",
    "You never ask the way.",
    "Tier One",
    "Pathfinder Skills: You know north from south.",
    "Tier Six",
    "Lethal Damage",
    "Running the Game",
    "Bring snacks.",
]
DEVICES = [
    ("01–50", "Stim"),
    "ARMOR REINFORCER",
    "Level: 1d6 + 1",
    "Effect: Roll for a coat of paint.",
    ("1–3", "Red"),
    ("4–6", "Blue"),
    "STIM\nLevel: 1d6",
    "Effect: You perk\nRight up.",
    "Crystal Ball Level: 1d6 + 3",
    "Effect: It shows a far place.",
    "Distance",
    ("Near", "Clear"),
    "Depletion: 1 in 1d20",
    "Sock of Holding",
    "Level: 2",
    "Effect: It holds a foot.",
    "Random Tables",
    ("1", "Nothing"),
]
CHAPTERS = [ABILITIES, DESCRIPTORS, FOCI, DEVICES]
EXPECTED = {
    "ability:bash": "You thump a foe. Action.",
    "ability:blessing-of-the-gods": "Pick from these gifts:\nA warm hearth\n"
    "Rain (2 Intellect points). It drizzles.\nSecond Thoughts: Swap a gift at dawn. Enabler.",
    "ability:blind-machine": "The lens goes dark and stays dark. Action.\n"
    "Cameras count as machines.",
    "ability:nobles-courage": "Chin up. Action.",
    "ability:dragonbreath": "You cough up sparks. Action.",
    "ability:pathfinder-skills": "You know north from south.",
    "descriptor:strong": "\n".join(DESCRIPTORS[4:9]),
    "focus:abides-in-stone": "\n".join(FOCI[1:7]),
    "focus:blazes-paths": "\n".join(FOCI[8:13]),
    "cypher:armor-reinforcer": "Level: 1d6 + 1\nEffect: Roll for a coat of paint.\n"
    "1–3 | Red\n4–6 | Blue",
    "cypher:stim": "Level: 1d6\nEffect: You perk Right up.",
    "artifact:crystal-ball": "Level: 1d6 + 3\nEffect: It shows a far place.\nDistance\n"
    "Near | Clear\nDepletion: 1 in 1d20",
}


@pytest.fixture
def matched(tmp_path):
    return lambda lines: match(read_paragraphs(write_docx(tmp_path / "a.docx", lines)), catalog())


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 3, 1)])
def test_each_entry_gets_all_of_its_text_and_no_more_in_any_order(matched, order):
    found = matched([line for nth in order for line in CHAPTERS[nth]])
    assert found.texts == EXPECTED
    assert found.unknown_abilities == ["Cloud Knitting"]
    assert found.unknown_devices == ["Sock of Holding"]


@pytest.mark.parametrize("name", ["NOBLE'S COURAGE", "noble’s courage", "Noble’s Courrage"])
def test_a_name_matches_whatever_its_case_apostrophe_or_slip(matched, name):
    found = matched([f"{name} (3+ Intellect points): Chin up. Action."])
    assert found.texts == {"ability:nobles-courage": "Chin up. Action."}


def test_a_creatures_attack_is_not_the_ability_of_that_name(matched):
    assert matched(["OGRE", "It is large.", "Bash: It swings a tree."]).texts == {}


def test_the_main_list_wins_over_a_reprint(matched):
    reprint = ["Extras", "Bash (1 Might point): You tap a foe. Action.", "Notes", "That is all."]
    for lines in (reprint + ABILITIES, ABILITIES + reprint):
        assert matched(lines).texts["ability:bash"] == EXPECTED["ability:bash"]


def test_namesakes_each_get_their_own_text_or_none(matched):
    core, west = (
        " ".join(catalog().find("ability", id).text.split()) + " Enabler."
        for id in ("gambler", "gambler-weird-west")
    )
    assert matched([f"Gambler: {west}", f"Gambler: {core}"]).texts == {
        "ability:gambler": core,
        "ability:gambler-weird-west": west,
    }
    assert matched([f"Gambler: {core}"] * 2).texts == {"ability:gambler": core}


def test_runs_are_joined_and_what_is_not_in_the_flow_is_left_out(tmp_path):
    body = (
        "<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Ba</w:t></w:r>"
        "<w:del><w:r><w:t>struck out</w:t></w:r></w:del>"
        "<w:r><w:txbxContent><w:p><w:r><w:t>boxed</w:t></w:r></w:p></w:txbxContent></w:r>"
        "<w:ins><w:r><w:t>sh: one</w:t><w:noBreakHyphen/><w:t>two</w:t></w:r></w:ins></w:p>"
    )
    assert read_paragraphs(write_xml(tmp_path / "a.docx", body)) == ["Bash: one-two"]


def test_a_namesake_in_the_main_list_that_says_something_else_loses():
    meant = "A single-target spell fired with Spell Bullet deals extra damage. Enabler."
    lines = [*ABILITIES[:2], "Deadeye: Squint, then sneeze. Action.", *ABILITIES[2:]]
    found = match([*lines, "GUNS", f"Deadeye: {meant}"], catalog())
    assert found.texts["ability:deadeye"] == meant
