"""Strategies for schedules."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from hypothesis import strategies as st

from daystone.when.future.schedule import Lunar, Schedule

ZONE_NAMES = ["Europe/London", "America/New_York", "Australia/Lord_Howe", "America/Santiago", "Asia/Shanghai"]
ZONES = st.sampled_from(ZONE_NAMES).map(ZoneInfo)
STARTS = st.datetimes(datetime(2020, 1, 1), datetime(2035, 1, 1)).map(lambda at: at.replace(microsecond=0))
INSTANTS = st.datetimes(datetime(2020, 2, 1), datetime(2070, 1, 1), timezones=st.just(UTC))
_PATTERNS = """
MINUTELY MINUTELY;BYHOUR=9,10 HOURLY HOURLY;BYDAY=MO,SA HOURLY;BYMINUTE=0,40 DAILY DAILY;BYHOUR=1,2,20
DAILY;BYHOUR=8,20;BYMINUTE=0,30;BYSETPOS=1,4 DAILY;BYMONTH=3,10 WEEKLY WEEKLY;BYDAY=TU,SU
WEEKLY;BYDAY=TU,SU;WKST=SU MONTHLY MONTHLY;BYMONTHDAY=1,-1 MONTHLY;BYDAY=2TU,-1FR
MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1
MONTHLY;BYDAY=FR;BYMONTHDAY=13 YEARLY YEARLY;BYMONTH=5;BYDAY=2SU YEARLY;BYDAY=20MO YEARLY;BYYEARDAY=100,-1
YEARLY;BYWEEKNO=1,20;BYDAY=MO
"""
RULES = st.builds(
    "FREQ={}{}{}".format,
    st.sampled_from(_PATTERNS.split()),
    st.sampled_from(["", ";INTERVAL=2", ";INTERVAL=5"]),
    st.sampled_from(["", ";COUNT=12", ";UNTIL=20400101T120000"]),
)
LUNARS = st.builds(
    Lunar, st.tuples(st.integers(1, 30)), st.none() | st.integers(1, 12), st.booleans(), st.integers(0, 7)
)


@st.composite
def schedules(draw):
    start, repeat = draw(STARTS), draw(st.none() | RULES | LUNARS)
    return Schedule(
        start,
        repeat if isinstance(repeat, str) else None,
        repeat if isinstance(repeat, Lunar) else None,
        added=tuple(draw(st.lists(STARTS, max_size=2))),
        excluded=draw(st.sampled_from([(), (start,)])),
        zone=draw(st.sampled_from([None, "UTC", *ZONE_NAMES])),
    )


def following(schedule, instant, zone, count):
    rings = []
    while len(rings) < count and (instant := schedule.after(instant, zone)):
        rings.append(instant)
    return rings
