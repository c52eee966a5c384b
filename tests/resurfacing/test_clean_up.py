import pytest

from daystone.base.errors import BadInputError
from daystone.diary.entry import Scope
from daystone.text.language import language_of, languages
from tests.fakes import at


def going(life, *both):
    words = life.pick(*both)
    sweep = life.diary.resurfacing.clean_up.plan(
        words, language_of(words, languages()["en"]), at().diary_day, Scope.on_screen()
    )
    return [str(entry.day) for entry in life.diary.entries.by_seq(sweep.going, Scope.on_screen())]


@pytest.mark.parametrize(
    ("both", "days"),
    [
        (("before 2026", "2026年以前"), ["2025-04-02", "2025-04-20", "2025-12-31"]),
        (("everything before 2026, except the happy ones", "2026年以前的，除了开心的"), ["2025-04-20"]),
        (
            ("2025, except the proud ones and those about Tom", "2025年，除了自豪的和关于老王的"),
            ["2025-04-02"],
        ),
        (("before 2025", "2025年以前"), []),
    ],
)
def test_the_words_choose_the_entries(life, both, days):
    assert going(life, *both) == days


def test_the_happiest_and_the_unforgettable_stay(life):
    life.diary.insight.teacher.set_feeling(life.entries["2025-04-02"], None, 7)
    life.diary.insight.teacher.set_feeling(life.entries["2025-12-31"], None, 9)
    life.diary.resurfacing.tiers.set_tier(life.entries["2025-04-20"], "unforgettable", at().diary_day)
    assert going(life, "before 2026, except the happiest", "2026年以前，除了最开心的") == ["2025-04-02"]


@pytest.mark.parametrize(
    "both",
    [
        ("everything", "全部"),
        ("the boring ones before 2026", "2026年以前那些无聊的"),
        ("before 2026, except the zeppelins", "2026年以前，除了飞艇"),
        ("before 2026, except", "2026年以前，除了"),
        ("not 2025", "不是2025年"),
    ],
)
def test_words_that_are_not_understood_choose_nothing(life, both):
    with pytest.raises(BadInputError):
        going(life, *both)


def test_a_voice_only_previews(life):
    text = life.says(
        "Delete everything before 2026 except the happy ones", "把2026年以前的都删了，只留开心的"
    ).text
    assert (
        life.pick("move one entry to the trash, and leave 2", "把一条日记放进回收站，那段时间留下两条")
        in text
    )
    assert life.diary.trash.count() == 0
