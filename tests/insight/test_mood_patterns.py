import random
from datetime import date, timedelta

import pytest

from daystone.insight.mood_patterns import patterns_in
from daystone.insight.readings import EntryMood
from daystone.insight.subjects import Subject
from daystone.insight.surveys import Survey

START = date(2026, 1, 1)


def year_of(seed, planted=True):
    """Thirty subjects on random days. With the first, four days in five are low."""
    chance = random.Random(seed)
    held = [tuple(day for day in range(365) if chance.random() < 0.08) for _ in range(30)]
    is_low = [planted and day in held[0] and chance.random() < 0.8 for day in range(365)]
    moods = [3 if low else chance.choice([3, 5, 6, 7, 8, 8]) for low in is_low]
    return moods, [Subject("activity", str(at), str(at), seqs) for at, seqs in enumerate(held)]


def found(moods, subjects):
    felt = [EntryMood(day, START + timedelta(days=day), mood, ()) for day, mood in enumerate(moods)]
    return [(it.subject.kind, it.subject.key, it.side) for it in patterns_in(Survey(felt, subjects))]


@pytest.mark.parametrize("seed", range(10))
def test_a_planted_pattern_is_found_and_none_once_the_moods_are_shuffled(seed):
    moods, subjects = year_of(seed)
    assert found(moods, subjects) == [("activity", "0", "low")]
    for shuffle in range(10):
        random.Random(shuffle).shuffle(moods)
        assert found(moods, subjects) == []


def test_one_bad_fortnight_is_no_pattern():
    moods = [2 if 100 <= day < 114 else 8 for day in range(365)]
    assert found(moods, [Subject("place", "leeds", "Leeds", tuple(range(100, 114)))]) == []


def test_a_weekday_can_be_one():
    moods = [3 if (START + timedelta(days=day)).weekday() == 0 else 5 + day % 4 for day in range(365)]
    assert found(moods, []) == [("weekday", "0", "low")]
