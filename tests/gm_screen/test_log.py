import re

from tests.helpers import named, page


def test_what_one_touch_does_to_several_is_one_line_of_the_log(t):
    t.gm.do(t.party, "award_xp", who=t.both, change=2)
    assert "<b>Asha and Bram</b> · Gained 2 XP" in page(t.ann, t.party)


def test_the_log_pages_back_without_a_gap(t):
    for n in range(30):
        t.gm.do(t.party, "award_xp", who=t.both, change=1, note=f"Deed {n}")
    latest = page(t.ann, t.party)
    earlier = page(t.ann, t.party, before=re.search(r"before=(\d+)", latest)[1])
    assert re.findall(r"Deed (\d+)", latest + earlier) == [str(n) for n in range(29, -1, -1)]
    assert "Latest" in earlier and "Earlier" not in earlier


def test_the_log_says_which_rule_changed(t):
    t.gm.do(t.party, "set_rules", start_tier=3)
    assert "Starting tier: 3 (was 1)" in page(t.gm, t.party)


def test_a_touch_on_several_is_not_announced_under_one_name(t):
    def toast(op, **fields):
        return t.gm.do(t.party, op, who="everyone", **fields).text.partition('class="toast"')[2]

    assert "<b>Asha and Bram</b> · Day 2 begins" in toast("new_day").partition("</p>")[0]
    t.bob.character(party=t.party)
    assert "<b>3 characters</b> · Gained 1 XP" in toast("award_xp", change=1)
    assert "<b>3 characters</b> · Done." in toast("new_day")  # day 3 for two, and day 2 for one


def test_the_whole_table_is_counted_until_that_would_leave_someone_out(t):
    cleo = t.bob.character(named("Cleo"), t.party)
    t.gm.do(t.party, "award_xp", who="everyone", change=2)
    assert "<b>3 characters</b> · Gained 2 XP" in page(t.ann, t.party)
    t.gm.do(t.party, "set_away", id=cleo.id, on=1)
    assert "<b>3 characters</b> · Gained 2 XP" in page(t.ann, t.party)
    t.bob.character(named("Dov"), t.party)
    assert "<b>Asha, Bram and Cleo</b> · Gained 2 XP" in page(t.ann, t.party)
