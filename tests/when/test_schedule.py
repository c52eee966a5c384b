from datetime import UTC, datetime, timedelta
from itertools import islice, pairwise
from zoneinfo import ZoneInfo

import msgspec
import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st
from lunardate import LunarDate

from daystone.when.future.recurrence import Rule, RuleError
from daystone.when.future.schedule import Lunar, Schedule
from tests.when.schedules import INSTANTS, RULES, STARTS, ZONES, following, schedules

LONDON = ZoneInfo("Europe/London")


def walls(schedule, count, zone=LONDON):
    before = schedule.first(zone).astimezone(UTC) - timedelta(seconds=1)
    return [f"{ring:%F %R%z}" for ring in following(schedule, before, zone, count)]


def days(schedule, count):
    return [wall[:10] for wall in walls(schedule, count)]


def test_the_stored_form_is_small_and_plain():
    stored = b'{"start":"2027-01-04T09:00:00","rule":"FREQ=WEEKLY"}'
    assert msgspec.json.encode(Schedule(datetime(2027, 1, 4, 9), "FREQ=WEEKLY")) == stored


def test_a_time_that_does_not_exist_rings_just_after_the_gap():
    assert walls(Schedule(datetime(2027, 3, 27, 1, 30), "FREQ=DAILY"), 3) == [
        "2027-03-27 01:30+0000",
        "2027-03-28 02:00+0100",
        "2027-03-29 01:30+0100",
    ]


def test_a_time_that_occurs_twice_rings_once():
    schedule = Schedule(datetime(2027, 10, 31, 1, 30), "FREQ=DAILY")
    assert walls(schedule, 2) == ["2027-10-31 01:30+0100", "2027-11-01 01:30+0000"]
    assert schedule.after(datetime(2027, 10, 31, 1, 10, fold=1, tzinfo=LONDON), LONDON).day == 1


def test_a_fixed_instant_stays_put_and_a_wall_time_follows_the_box():
    instant, tokyo = datetime(2027, 10, 31, 1, 30, fold=1, tzinfo=LONDON), ZoneInfo("Asia/Tokyo")
    assert walls(Schedule.once(instant), 2, tokyo) == ["2027-10-31 10:30+0900"]
    assert walls(Schedule(datetime(2027, 1, 1, 9)), 2, tokyo) == ["2027-01-01 09:00+0900"]


@pytest.mark.parametrize(
    ("start", "rule", "expected"),
    [
        ("2027-01-31", "FREQ=MONTHLY", "2027-01-31 2027-02-28 2027-03-31 2027-04-30"),
        ("2027-01-30", "FREQ=MONTHLY", "2027-01-30 2027-02-28 2027-03-30"),
        ("2027-02-01", "FREQ=MONTHLY;BYMONTHDAY=15,30", "2027-02-15 2027-02-28 2027-03-15 2027-03-30"),
        ("2028-02-29", "FREQ=YEARLY", "2028-02-29 2029-02-28 2030-02-28 2031-02-28 2032-02-29"),
    ],
)
def test_a_day_that_a_month_lacks_falls_on_its_last(start, rule, expected):
    assert days(Schedule(datetime.fromisoformat(start), rule), len(expected.split())) == expected.split()


def test_days_can_be_added_and_excluded():
    first, second, extra = (datetime(2027, 1, day, 9) for day in (1, 2, 9))
    schedule = Schedule(first, "FREQ=DAILY;COUNT=3", added=(extra,), excluded=(second,))
    assert days(schedule, 5) == ["2027-01-01", "2027-01-03", "2027-01-09"]


@pytest.mark.parametrize(
    ("lunar", "expected"),
    [
        (Lunar((1,)), "2025-06-25 2025-07-25 2025-08-23"),
        (Lunar((1,), 6), "2025-06-25 2026-07-14"),
        (Lunar((1,), 6, leap=True), "2025-07-25 2026-07-14"),
        (Lunar((30,), 12), "2026-02-16 2027-02-05"),
        (Lunar((1,), 1, days_before=3), "2026-02-14 2027-02-03"),
    ],
)
def test_lunar_days_allow_for_leap_months_and_short_ones(lunar, expected):
    assert days(Schedule(datetime(2025, 6, 1, 9), lunar=lunar), len(expected.split())) == expected.split()


@given(INSTANTS, st.integers(1, 29))
def test_a_lunar_ring_falls_on_its_lunar_day(instant, day):
    ring = Schedule(datetime(2020, 1, 1, 9), lunar=Lunar((day,))).after(instant, UTC)
    assert LunarDate.from_solar_date(ring.year, ring.month, ring.day).day == day
    assert ring - instant <= timedelta(30)


@pytest.mark.parametrize("rule", ["FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "FREQ=HOURLY;INTERVAL=24;BYHOUR=3"])
def test_a_rule_that_never_fires_has_no_ring(rule):
    assert Schedule(datetime(2027, 1, 1, 9), rule).first(LONDON) is None


@pytest.mark.parametrize("rule", ["", "FREQ=SECONDLY", "FREQ=DAILY;INTERVAL=0", "FREQ=WEEKLY;BYDAY=2MO"])
def test_a_bad_rule_is_refused(rule):
    with pytest.raises(RuleError):
        Rule.parse(rule, UTC)


@settings(max_examples=300)
@given(STARTS.filter(lambda start: start.day < 29), RULES, st.integers(0, 30))
def test_a_rule_gives_what_dateutil_gives_from_any_point(start, rule, skipped):
    expected = list(islice(rrulestr(rule, dtstart=start), skipped, skipped + 6))
    if expected:
        assert list(islice(Rule.parse(rule, UTC).rings(start, expected[0]), 6)) == expected


@given(schedules(), INSTANTS, ZONES)
def test_rings_strictly_increase_and_survive_storage(schedule, instant, zone):
    rings = [instant, *(ring.astimezone(UTC) for ring in following(schedule, instant, zone, 5))]
    assert all(earlier < later for earlier, later in pairwise(rings))
    assert msgspec.json.decode(msgspec.json.encode(schedule), type=Schedule) == schedule


@settings(max_examples=12)
@given(ZONES, st.sampled_from([0, 1, 2, 9]), st.sampled_from([0, 15, 59]))
def test_a_daily_ring_keeps_its_wall_time_all_year(zone, hour, minute):
    schedule = Schedule(datetime(2027, 1, 1, hour, minute), "FREQ=DAILY")
    rings = following(schedule, datetime(2060, 12, 31, 23, tzinfo=zone), zone, 365)
    assert [ring.timetuple().tm_yday for ring in rings] == list(range(1, 366))
    assert sum((ring.hour, ring.minute) != (hour, minute) for ring in rings) <= 1
