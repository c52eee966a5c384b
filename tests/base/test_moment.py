from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from tests.fakes import at


@pytest.mark.parametrize(
    ("time", "day"),
    [
        ("2026-03-02T03:59", date(2026, 3, 1)),
        ("2026-03-02T04:00", date(2026, 3, 2)),
        ("2026-03-29T04:00", date(2026, 3, 29)),  # The clocks went forward that night.
        ("2026-03-02", date(2026, 3, 2)),
        ("2026-03-02T02:00+08:00", date(2026, 3, 1)),
    ],
)
def test_the_small_hours_belong_to_the_day_before(time, day):
    assert at(time).diary_day == day


def test_a_time_without_an_offset_takes_the_one_in_force_then():
    assert [at(time).offset_seconds for time in ("2026-01-01 12:00", "2026-07-01 12:00")] == [0, 3600]


@given(st.datetimes(datetime(1000, 1, 2), datetime(8000, 1, 1), timezones=st.timezones()))
def test_a_moment_survives_storage(time):
    moment = Moment(time, str(time.tzinfo))
    stored = Moment.from_row(moment.row)
    assert stored.time.isoformat() == time.isoformat()


@pytest.mark.parametrize(
    "written", ["", "yesterday", "2026", "2026-03", "2026-W10", "2026-02-30", "3/4/2026", "0001-01-01"]
)
def test_what_is_not_a_day_is_refused(written):
    with pytest.raises(BadInputError, match="ISO 8601"):
        at(written)
