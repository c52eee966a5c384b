from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.resurfacing.fading import KEYWORD_DAYS, LIFETIMES, SHELVES, Lifespan, Stage

WRITTEN = date(2026, 1, 1)
NEW = Lifespan("everyday", WRITTEN.toordinal())
STEPS = st.lists(
    st.tuples(st.sampled_from([*LIFETIMES, *SHELVES, None, "keep"]), st.integers(0, 300)), max_size=12
)


def on(days):
    return WRITTEN + timedelta(days=days)


@pytest.mark.parametrize("tier", LIFETIMES)
def test_a_hint_shrinks_at_a_half_a_fifth_and_the_end(tier):
    life, whole = Lifespan(tier, WRITTEN.toordinal()), LIFETIMES[tier]
    days = (
        whole // 2 - 1,
        whole // 2,
        whole * 4 // 5,
        whole * 4 // 5 + 1,
        whole - 1,
        whole,
        whole + KEYWORD_DAYS,
    )
    assert [life.stage(on(day)).name for day in days] == [
        *("TITLE", "MOOD", "MOOD", "DATE", "DATE", "KEYWORDS", "RESTING")
    ]


def test_keeping_works_once_a_day_and_revives_only_from_keywords():
    once = NEW.kept(on(10))
    assert [it.days_left(on(10)) for it in (NEW, once, once.kept(on(10)), once.kept(on(11)))] == [
        390,
        490,
        490,
        590,
    ]
    assert NEW.kept(on(403)).days_left(on(403)) == 100
    assert NEW.kept(on(407)).stage(on(407)) is Stage.RESTING


def test_a_change_of_tier_restarts_it_and_the_same_tier_does_not():
    assert NEW.in_tier("important", on(300)).days_left(on(300)) == 2000
    assert NEW.in_tier("everyday", on(300)).days_left(on(300)) == 100
    assert NEW.in_tier("everyday", on(900)).days_left(on(900)) == 400


def test_one_shelf_stops_the_clock_and_the_other_does_not():
    left = [NEW.shelved(shelf, on(100)).shelved(None, on(350)).days_left(on(350)) for shelf in SHELVES]
    assert left == [300, 50]


@given(STEPS)
def test_time_alone_never_gives_days_back_and_shelving_neither_gives_nor_takes(steps):
    life, day = NEW, WRITTEN
    for step, wait in steps:
        before, day = life.days_left(day), day + timedelta(days=wait)
        left = life.days_left(day)
        assert left == (before if life.shelf == "too-much" else before - wait)
        if step == "keep":
            life = life.kept(day)
            assert life.days_left(day) >= left
        elif step in LIFETIMES:
            life = life.in_tier(step, day)
            assert life.days_left(day) in (left, LIFETIMES[step])
        else:
            life = life.shelved(step, day)
            assert life.days_left(day) == left
