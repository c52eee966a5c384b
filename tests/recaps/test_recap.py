import random
from datetime import date, timedelta

import pytest

from daystone.base.days import Days
from daystone.base.errors import BadInputError
from daystone.diary.entry import Scope, Utterance
from daystone.text.sentences import seconds_to_say
from tests.fakes import at

SUNDAY = "2026-12-27T22:00"
THINGS = [
    "kettle",
    "fence",
    "garden",
    "river",
    "letter",
    "market",
    "bridge",
    "violin",
    "attic",
    "ladder",
    "parcel",
    "orchard",
    "harbour",
    "lantern",
]
DEEDS = ["Mended", "Painted", "Photographed", "Measured", "Sketched", "Inspected", "Admired"]


def fill(diary, first, days, each):
    chance = random.Random(1)
    with diary.transaction():
        for offset in range(days):
            for hour in range(8, 8 + each):
                text = "{} the {} by the {} with my {}.".format(
                    chance.choice(DEEDS), *chance.sample(THINGS, 3)
                )
                text = "Woke up, had breakfast and went to the office." if hour == 8 else text
                diary.entries.add(Utterance(text, "en", at(f"{first + timedelta(days=offset)}T{hour:02}:00")))


def prepare(diary):
    return sum(iter(lambda: diary.recaps.periods.prepare_next(at(SUNDAY).diary_day), False))


@pytest.mark.parametrize("words", ["Give me my weekly recap", "这周过得怎么样"])
def test_a_full_week_covers_every_day_in_order_without_repeats_and_ends_a_year_ago(owner, words):
    fill(owner.diary, date(2026, 12, 21), days=7, each=10)
    event = owner.wrote("2026-12-23T09:30", "Nora's baby was born and I cried with joy.")
    year_ago = owner.wrote("2025-12-24", "Carols in the square.")
    answer = owner.says(words, now=SUNDAY)
    *week, last = answer.sources
    assert (answer.intent, answer.days, last) == (
        "recap",
        Days(date(2026, 12, 21), date(2026, 12, 27)),
        year_ago,
    )
    assert sorted({entry.day.day for entry in week}) == list(range(21, 28))
    assert week == sorted(week, key=lambda entry: entry.moment.instant)
    assert len({entry.text for entry in week}) == len(week)
    assert event in week
    assert "breakfast" not in answer.text
    assert 45 <= seconds_to_say(answer.text) <= 90


def test_a_year_is_sampled_from_end_to_end(owner):
    fill(owner.diary, date(2025, 1, 1), days=365, each=2)
    assert {(entry.day.month - 1) // 3 for entry in owner.says("Recap last year").sources} == {0, 1, 2, 3}


def test_a_busy_day_is_sampled_from_morning_to_night(owner):
    fill(owner.diary, date(2026, 12, 30), days=1, each=15)
    hours = [entry.moment.time.hour for entry in owner.says("What did I do yesterday?").sources]
    assert min(hours) < 12
    assert max(hours) > 19


def test_an_empty_week_is_called_empty(owner):
    owner.wrote("2026-12-20", "The week before.")
    answer = owner.says("How was my week?", now=SUNDAY)
    assert (answer.text, answer.sources) == ("You made no entries this week.", [])


def test_recaps_are_prepared_once_and_again_when_an_entry_changes(owner, monkeypatch):
    entry = owner.wrote("2026-12-22", "Heard badly.")
    assert prepare(owner.diary) > 3
    assert prepare(owner.diary) == 0
    owner.diary.entries.rewrite(entry, "Heard well, and at greater length.", "en", "careful")
    assert prepare(owner.diary) == 3
    monkeypatch.setattr(owner.diary.recaps.highlights, "of_entries", None)
    assert [
        quote.text
        for quote in owner.diary.recaps.periods.of(
            Days(date(2026, 12, 21), date(2026, 12, 27)), Scope.spoken(at(SUNDAY))
        )
    ] == ["Heard well, and at greater length."]


def test_a_prepared_recap_does_not_run_ahead_of_the_day_it_is_asked_on(owner):
    monday = owner.wrote("2026-12-21", "Monday.")
    owner.wrote("2026-12-25", "Friday.")
    prepare(owner.diary)
    assert owner.says("Weekly recap", now="2026-12-22T12:00").sources == [monday]


@pytest.mark.parametrize(
    ("period", "first"),
    [
        ("", "2026-12-28"),
        ("month", "2026-12-01"),
        ("2026-03", "2026-03-01"),
        ("2025", "2025-01-01"),
        ("March", "2026-03-01"),
        ("上周", "2026-12-21"),
    ],
)
def test_a_period_can_be_named_in_any_way(owner, period, first):
    assert str(owner.conversation.recap(period, at()).reply.days.first) == first


def test_a_period_that_is_not_understood_is_not_taken_for_this_week(owner):
    with pytest.raises(BadInputError):
        owner.conversation.recap("bananas", at())
