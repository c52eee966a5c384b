from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.exchange.written_dates import date_at_start, whole_date
from tests.fakes import ZONE


@pytest.mark.parametrize(
    ("written", "time"),
    [
        ("二〇二四年三月廿五日", "2024-03-25T12:00:00+00:00"),
        ("２０２４．３．５（周二）晚上9点30", "2024-03-05T21:30:00+00:00"),
        ("2024年12月31号 星期二 上午12:05", "2024-12-31T00:05:00+00:00"),
        ("Tue, 5 Mar 2024 21:30:00 +0800", "2024-03-05T21:30:00+08:00"),
        ("the 2nd of September, 1666", "1666-09-02T12:00:00-00:01:15"),
        ("5-Mar-24", "2024-03-05T12:00:00+00:00"),
        ("Sept. 5th, 2024 at 9:30\u202fp.m.", "2024-09-05T21:30:00+01:00"),
        ("2024-03-05T21:30:00.5Z", "2024-03-05T21:30:00.500000+00:00"),
        ("2024年3月5日 中午1点半", "2024-03-05T13:30:00+00:00"),
        ("2024年3月5日 晚上12点", "2024-03-05T00:00:00+00:00"),
        ("2024-03-05 24:10", "2024-03-05T00:10:00+00:00"),
        ("20240305", "2024-03-05T12:00:00+00:00"),
        ("3/25/98", "1998-03-25T12:00:00+00:00"),
    ],
)
def test_dates_as_they_are_written(written, time):
    found = whole_date(written)
    [day] = found.readings.values()
    assert found.moment(day, ZONE).time.isoformat() == time


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("2024-03-05 12.50 for lunch", " 12.50 for lunch"),
        ("5 March 2024 Sat by the fire", " Sat by the fire"),
        ("2024-03-05 10:00-11:00 dentist", "-11:00 dentist"),
        ("2024-03-05 21:30 BEST day", " BEST day"),
        ("2024年3月5日 3点起床", " 3点起床"),
    ],
)
def test_words_after_a_date_are_not_taken_for_part_of_it(line, rest):
    assert date_at_start(line)[1] == rest


@pytest.mark.parametrize(
    "line", ["May was warm", "3.5 km", "1.2.3", "10 marbles", "192.168.1.1", "三月的雨", "12345678"]
)
def test_what_is_no_date(line):
    assert date_at_start(line) is None


@given(
    st.dates(date(1000, 1, 1), date(2999, 12, 31)),
    st.sampled_from(
        ["%Y-%m-%d", "%Y/%-m/%-d", "%Y年%-m月%-d日", "%A, %-d %B %Y", "%b %d, %Y", "%d/%m/%Y", "%m-%d-%Y"]
    ),
)
def test_every_day_reads_back(day, shape):
    assert day in whole_date(day.strftime(shape)).readings.values()
