"""No clock hides an entry."""

from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest

from daystone.base.moment import Moment
from daystone.diary.entry import Scope

BOTH = [
    ("Bought a kimono for Nora.", "When did I buy the kimono?", "What did I do today?"),
    ("给小楠买了一件和服。", "我什么时候买的和服？", "我今天做了什么？"),
]


def by_the_clock(time, zone):
    return replace(Moment.parse(time, ZoneInfo(zone)), is_given=False)


def say(owner, text, now):
    return owner.conversation.answer(owner.conversation.typed(text, now)).reply


@pytest.mark.parametrize(("text", "by_topic", "by_day"), BOTH)
def test_after_flying_west_the_newest_entry_is_todays(owner, text, by_topic, by_day):
    entry = say(owner, text, by_the_clock("2026-12-31T09:00", "Asia/Tokyo")).saved
    landed = by_the_clock("2026-12-30T22:00", "Pacific/Honolulu")
    assert [say(owner, question, landed).sources for question in (by_topic, by_day)] == [[entry], [entry]]


@pytest.mark.parametrize(("text", "by_topic", "by_day"), BOTH)
@pytest.mark.parametrize(("then", "now"), [("2036-06-01", "2026-12-31"), ("2026-12-31", "2016-06-01")])
def test_an_entry_is_found_whichever_clock_was_wrong(owner, text, by_topic, by_day, then, now):
    entry = say(owner, text, by_the_clock(then, "UTC")).saved
    assert say(owner, by_topic, by_the_clock(now, "UTC")).sources == [entry]
    assert say(owner, by_day, by_the_clock(now, "UTC")).sources == []


def test_a_time_that_was_named_still_hides_what_came_after(owner):
    owner.wrote("2026-12-31", "Bought a kimono.")
    assert owner.diary.entries.last(Scope.spoken(Moment.parse("2026-12-29", ZoneInfo("UTC")))) is None
