from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.base.errors import BadInputError
from daystone.reminders.icalendar.format import Appointment, read_calendar, write_calendar
from daystone.when.future.schedule import Lunar, Schedule
from tests.when.schedules import ZONES, following, schedules

LONDON = ZoneInfo("Europe/London")
NOW = datetime(2027, 1, 1, tzinfo=LONDON)
CUSTOM_ZONE = """BEGIN:VTIMEZONE TZID:Custom
BEGIN:STANDARD DTSTART:16010101T020000 TZOFFSETFROM:-0400 TZOFFSETTO:-0500
RRULE:FREQ=YEARLY;BYDAY=1SU;BYMONTH=11 END:STANDARD
BEGIN:DAYLIGHT DTSTART:16010101T020000 TZOFFSETFROM:-0500 TZOFFSETTO:-0400
RRULE:FREQ=YEARLY;BYDAY=2SU;BYMONTH=3 END:DAYLIGHT END:VTIMEZONE"""


def calendar(*blocks):
    """Spaces part the lines, and ~ is a space."""
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", *" ".join(blocks).split(), "END:VCALENDAR", ""]
    return "\r\n".join(lines).replace("~", " ").encode()


def item(lines, kind="VEVENT"):
    return f"BEGIN:{kind} SUMMARY:Dentist {lines} END:{kind}"


def read(*blocks):
    found, refusals = read_calendar(calendar(*blocks), LONDON, NOW)
    return found, list(map(str, refusals))


def rings(appointment):
    return " ".join(f"{ring:%m-%dT%H:%M}" for ring in following(appointment.schedule, NOW, LONDON, 4))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("DTSTART:20270701T100000", "07-01T10:00"),
        ("DTSTART:20270701T100000Z", "07-01T11:00"),
        ("DTSTART;VALUE=DATE:20270701", "07-01T09:00"),
        ("DTSTART:20270701", "07-01T09:00"),
        ("DTSTART;TZID=Asia/Shanghai:20270701T100000", "07-01T03:00"),
        ('DTSTART;TZID="China~Standard~Time":20270701T100000', "07-01T03:00"),
        ("DTSTART;TZID=/mozilla.org/20050126_1/Asia/Shanghai:20270701T100000", "07-01T03:00"),
        ("DTSTART;TZID=Custom:20270308T100000 RRULE:FREQ=WEEKLY;COUNT=2", "03-08T15:00 03-15T14:00"),
        (
            "DTSTART;TZID=Asia/Shanghai:20270101T100000 RRULE:FREQ=DAILY;UNTIL=20270102T020000Z",
            "01-01T02:00 01-02T02:00",
        ),
        (
            "DTSTART;VALUE=DATE:20270101 RRULE:FREQ=DAILY;UNTIL=20270103 EXDATE;VALUE=DATE:20270102",
            "01-01T09:00 01-03T09:00",
        ),
        (
            "DTSTART;TZID=Europe/Paris:20270101T100000 RRULE:FREQ=DAILY;COUNT=4"
            " EXDATE:20270101T090000Z,20270102T090000Z EXDATE;TZID=Europe/Paris:20270103T100000",
            "01-04T09:00",
        ),
        ("DTSTART:20270101T100000Z RDATE;VALUE=PERIOD:20270201T110000Z/PT1H", "01-01T10:00 02-01T11:00"),
    ],
)
def test_times_are_read_as_calendar_programs_write_them(lines, expected):
    (appointment,), refusals = read(item(lines), CUSTOM_ZONE)
    assert (appointment.text, rings(appointment), refusals) == ("Dentist", expected, [])


def test_one_files_zone_does_not_leak_into_the_next():
    event = item("DTSTART;TZID=Custom:20270701T100000")
    read(CUSTOM_ZONE, event)
    assert read(event) == ([], ["Item 1 was left out: its time zone is unknown."])


def test_a_task_rings_when_due_and_finished_items_are_left_out():
    due = "DUE:20270701T100000"
    tasks = [
        item(f"{due} {lines}", "VTODO") for lines in ("", "STATUS:COMPLETED", "COMPLETED:20260101T000000Z")
    ]
    found, refusals = read(*(task.replace("SUMMARY", f"UID:{uid} SUMMARY") for uid, task in enumerate(tasks)))
    assert ([*map(rings, found)], refusals) == (["07-01T10:00"], [])


def test_an_occurrence_can_be_moved_or_cancelled():
    found, _ = read(
        item("UID:a RECURRENCE-ID:20270102T090000Z DTSTART:20270102T150000Z"),
        item("UID:a DTSTART;TZID=Europe/Paris:20270101T100000 RRULE:FREQ=DAILY;COUNT=4"),
        item("UID:a RECURRENCE-ID;TZID=Europe/Paris:20270103T100000 STATUS:CANCELLED"),
    )
    assert {one.uid: rings(one) for one in found} == {
        "a/20270102T090000": "01-02T15:00",
        "a": "01-01T09:00 01-04T09:00",
    }


def test_the_latest_revision_wins():
    found, _ = read(item("UID:a SEQUENCE:2 DTSTART:20270702"), item("UID:a SEQUENCE:1 DTSTART:20270701"))
    assert [*map(rings, found)] == ["07-02T09:00"]


def test_an_item_without_a_uid_gets_the_same_one_every_time():
    first, second = item("DTSTART:20270701"), item("DTSTART:20270702")
    uids = [one.uid for one in read(first, second)[0]]
    assert uids == [one.uid for one in read(second, first)[0]][::-1]
    assert len(set(uids)) == 2


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (item(""), "no date"),
        (item("DTSTART:20270231T100000"), "DTSTART is not a date"),
        (item("DUE:soon", "VTODO"), "RFC 5545"),
        (item("DTSTART;TZID=Nowhere:20270701T100000"), "zone is unknown"),
        (item("DTSTART:20270701 RRULE:FREQ=SECONDLY"), "finer than a minute"),
        (item("DTSTART:20270701 RRULE:FREQ=DAILY;COUNT=999999999"), "more than 10,000"),
        (item("DTSTART:20270701 RRULE:FREQ=DAILY;BYDAY=XX"), "RFC 5545"),
        ("BEGIN:VEVENT SUMMARY:Dentist", "cut short"),
    ],
)
def test_a_bad_item_is_named_by_position_and_the_rest_are_taken(broken, cause):
    found, (refusal,) = read(item("DTSTART:20270701"), broken, item("DTSTART:20270702"))
    assert len(found) == 2
    assert refusal.startswith("Item 2 ")
    assert cause in refusal
    assert "Dentist" not in refusal


@pytest.mark.parametrize(
    "content", [b"", b"a,b\n1,2", b"\xff\xfeB\0", calendar() + b" " * 21 * 2**20], ids=range(4)
)
def test_what_is_no_calendar_is_refused(content):
    with pytest.raises(BadInputError):
        read_calendar(content, LONDON, NOW)


def test_a_line_may_be_folded_inside_a_character():
    content = calendar(item("DTSTART:20270701")).replace(b"Dentist", b"\xe7\x89\r\n \x99")
    assert read_calendar(content, LONDON, NOW)[0][0].text == "牙"


@given(st.data())
def test_a_damaged_file_raises_nothing_else(data):
    content = calendar(CUSTOM_ZONE, item("DTSTART;TZID=Custom:20270308T100000 RRULE:FREQ=WEEKLY;COUNT=2"))
    at = data.draw(st.integers(20, len(content)))
    content = content[:at] + data.draw(st.text("09:;,=-TZ\n", max_size=2)).encode() + content[at + 1 :]
    for appointment in read_calendar(content, LONDON, NOW)[0]:
        appointment.schedule.after(NOW, LONDON)


@settings(max_examples=60)
@given(schedules(), st.text('ab 牙,;:"\n', min_size=1, max_size=90).map(str.strip), ZONES)
def test_a_round_trip_is_exact_and_other_programs_get_the_same_rings(schedule, text, zone):
    appointments = [Appointment("a@daystone", text, schedule)]
    content = write_calendar(appointments, zone, NOW)
    assert read_calendar(content, zone, NOW) == (appointments, [])
    (plain,), _ = read_calendar(content.replace(b"X-DAYSTONE", b"X-IGNORED"), zone, NOW)
    assert following(plain.schedule, NOW, zone, 5) == following(schedule, NOW, zone, 5)


def test_a_ring_added_on_a_lunar_day_is_written_once():
    schedule = Schedule(datetime(2020, 1, 1), lunar=Lunar((1,)), added=(datetime(2030, 1, 4),))
    appointments = [Appointment("a@daystone", "Incense", schedule)]
    assert read_calendar(write_calendar(appointments, LONDON, NOW), LONDON, NOW) == (appointments, [])


def test_a_change_made_in_another_program_wins():
    birthday = Appointment("a", "生日", Schedule(datetime(2027, 9, 3, 9), lunar=Lunar((3,), 8)))
    content = write_calendar([birthday], LONDON, NOW)
    assert b"BEGIN:VALARM" in content
    (changed,), _ = read_calendar(content.replace(b"DTSTART:20270903", b"DTSTART:20270904"), LONDON, NOW)
    assert rings(changed).startswith("09-04T09:00 09-21T09:00")
