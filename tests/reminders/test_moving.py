"""A move never drops a repeat, and all that tells a reminder's times tells the same ones."""

import re
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st
from icalendar import Calendar

from daystone.reminders.alarm_times import Alarms
from daystone.reminders.icalendar.transfer import export_reminders, import_reminders
from daystone.reminders.moving import move_to
from daystone.reminders.spoken_times import new_time
from daystone.text.language import language_of, languages
from daystone.when.future.schedule import Schedule
from daystone.when.future.schedule_moves import at_new_hour
from tests.fakes import NOW, ZONE, at
from tests.when.schedules import STARTS, ZONES, following, schedules

PILLS = ("Remind me every day at 8 am to take my pills", "每天早上八点提醒我吃药")
PLAIN = ("Bought stamps.", "买了邮票。")


def rings(diary, now, count):
    """As the list gives them."""
    found = []
    for reminder in diary.reminders.open(now):
        while len(found) < count and (now := diary.reminders.ring_after(reminder, now)):
            found.append(now)
    return found


def exported(diary, now, count):
    """As another program reads them, by RFC 5545 alone."""
    found = []
    for event in Calendar.from_ical(export_reminders(diary.reminders, now)[0]).walk("VEVENT"):
        lines = event.to_ical().decode().replace("\r\n ", "").splitlines()
        lines = [line for line in lines if re.match("DTSTART|RRULE|RDATE|EXDATE", line)]
        walls = rrulestr("\n".join(lines), compatible=True)
        times = (wall.replace(tzinfo=wall.tzinfo or ZONE).astimezone(UTC) for wall in walls)
        found += islice((it.astimezone(ZONE) for it in times if it > now), count)
    return found


def coming(diary, now=NOW, count=3):
    assert rings(diary, at(now).time, count) == exported(diary, at(now).time, count)
    return " | ".join(f"{ring:%m-%d %H:%M}" for ring in rings(diary, at(now).time, count))


def test_an_hour_moves_one_ring_and_after_a_yes_all_of_them(life):
    life.says(*PILLS)
    assert life.says("Move it to nine", "改到九点").awaits
    assert coming(life.diary) == "01-01 09:00 | 01-02 08:00 | 01-03 08:00"
    life.says("Yes", "好的")
    assert coming(life.diary) == "01-01 09:00 | 01-02 09:00 | 01-03 09:00"
    life.says("Undo", "撤销")
    assert coming(life.diary) == "01-01 09:00 | 01-02 08:00 | 01-03 08:00"


@pytest.mark.parametrize(
    ("both", "times"),
    [
        (
            ("Move it to nine from now on", "以后都改到九点"),
            "01-01 09:00 | 01-02 09:00 | 01-03 09:00",
        ),
        (
            ("Move it to nine just this once", "把吃药的提醒这次改到九点"),
            "01-01 09:00 | 01-02 08:00 | 01-03 08:00",
        ),
        (("Move it to every Monday", "改到每周一"), "01-04 08:00 | 01-11 08:00 | 01-18 08:00"),
        (("Move it to Sunday at ten", "改到周日上午十点"), "01-02 08:00 | 01-03 08:00 | 01-03 10:00"),
    ],
)
def test_words_that_say_which_rings_move_are_not_asked_about(life, both, times):
    life.says(*PILLS)
    assert not life.says(*both).awaits
    assert coming(life.diary) == times


def test_after_a_no_the_other_rings_stay_and_it_is_still_the_one_spoken_of(life):
    for both in (PILLS, ("Move it to nine", "改到九点"), ("No", "不用"), ("Move it to ten", "这次改到十点")):
        life.says(*both)
    assert coming(life.diary) == "01-01 10:00 | 01-02 08:00 | 01-03 08:00"


def test_a_lunar_one_stays_lunar_at_its_new_hour(owner):
    for text in ("记住妈妈的生日是农历八月初三", "改到晚上七点", "好的"):
        owner.hears(text)
    assert coming(owner.diary, count=2) == "09-03 19:00 | 09-21 19:00"


@pytest.mark.parametrize("words", ["Move it to Sunday at ten", "Snooze until Sunday at ten"])
def test_a_ring_that_was_put_off_outlasts_those_before_it(owner, words):
    owner.hears(PILLS[0])
    owner.hears(PLAIN[0], "2027-01-01T08:01")
    owner.hears(words, "2027-01-01T08:02")
    for day in ("02", "03"):
        owner.hears(PLAIN[0], f"2027-01-{day}T08:01")
    assert "pills" in owner.hears(PLAIN[0], "2027-01-03T10:01")


def test_a_new_hour_does_not_ring_again_on_a_day_that_was_told(owner):
    owner.hears(PILLS[0])
    owner.hears(PLAIN[0], "2027-01-01T08:01")
    owner.hears("Move the pills reminder to 9 pm from now on", "2027-01-01T08:02")
    assert coming(owner.diary, "2027-01-01T08:02", 2) == "01-02 21:00 | 01-03 21:00"


def test_one_that_is_moved_after_it_was_cancelled_rings(diary):
    now, later = at().time, Schedule.once(at("2027-01-02T10:00").time)
    reminder = diary.reminders.add("pills", Schedule.once(at("2027-01-01T10:00").time), now)
    diary.reminders.cancel(reminder, now)
    diary.reminders.move(reminder, later, now)
    assert coming(diary) == "01-02 10:00"


def test_a_ring_that_format_3_put_off_is_exported_where_it_is(owner, vault):
    owner.hears(PILLS[0])
    times = [int(at(f"2027-01-01T{hour}:00").time.timestamp()) for hour in ("08", "09")]
    vault.database.rows("UPDATE reminders SET done_until = ?1, snoozed_until = ?2, due = ?2", times)
    assert coming(owner.diary) == "01-01 09:00 | 01-02 08:00 | 01-03 08:00"


def test_mandarin_says_what_it_will_do_before_the_repeat(owner):
    asked = owner.hears("今天去医院补了牙，顺便每周一早上八点提醒我复查")
    for text in (asked, owner.hears("好的")):
        assert text.index("提醒你") < text.index("每周一") < text.index("下一次")


REPEATS = """
    every day at 8 am | every other Friday at 6 pm | every weekday at 7 am | on the 31st of every month
    every day at 8 am and 8 pm | every 5 hours | every day at 9, 5 times | every day for a week | every Easter
    on Monday and Friday at 9 | tomorrow at three | 每年农历八月初三 | 每月初一和十五
"""
TIMES = """
    nine | 7:30 pm | 9 pm from now on | tomorrow | Friday at ten | an hour later | in 20 minutes
    8 am and 9 am | 晚上九点 | 下周二 | every Monday | 2027-03-28T02:00
"""
STEPS = st.one_of(
    st.tuples(st.sampled_from(re.split(r"\s*[|\n]\s*", TIMES.strip())), st.booleans()),
    st.tuples(st.sampled_from(["wait", "hear", "snooze"]), st.sampled_from([1, 11, 30, 2100])),
)


def test_the_list_the_export_and_the_chimes_agree_after_any_moves(diary, vault):
    held = diary.reminders

    def take(step, reminder, now):
        words, detail = step
        if words == "snooze":
            held.snooze(reminder, now + timedelta(hours=detail), now)
        elif words in ("wait", "hear"):
            now += timedelta(hours=detail)
            for due in held.due(now) if words == "hear" else ():
                held.mark_told(due, now)
        else:
            before = rings(diary, now, 6)
            wanted = move_to(reminder, words, language_of(words, languages()["en"]), now)
            if wanted.once and (detail or not wanted.whole):
                held.move(reminder, wanted.once, now)
                assert wanted.once.rings_at(wanted.ring, ZONE)
                assert all(wanted.once.rings_at(ring, ZONE) for ring in before if ring != reminder.due)
            elif wanted.whole:
                held.move(reminder, wanted.whole, now)
        return now

    @settings(max_examples=30)
    @given(
        st.sampled_from(re.split(r"\s*[|\n]\s*", REPEATS.strip())), st.lists(STEPS, min_size=2, max_size=5)
    )
    def check(repeat, steps):
        vault.database.rows("DELETE FROM reminders")
        now = at().time
        made = held.add("pills", new_time(repeat, language_of(repeat, languages()["en"]), now), now)
        for step in steps:
            now = take(step, held.by_id(made.id, now), now)
            listed, due = rings(diary, now, 6), held.by_id(made.id, now).due
            assert listed == exported(diary, now, 6)
            assert due is None or due <= now or due == listed[0]
            held.publish(now)
            soon = [ring.timestamp() for ring in listed if ring < now + timedelta(days=300)]
            assert [time for time in Alarms(vault.home).times() if time > now.timestamp()][
                : len(soon)
            ] == soon
        assert import_reminders(diary.reminders, export_reminders(diary.reminders, now)[0], now).added == 0

    check()


@given(schedules(), STARTS, st.integers(5, 22), ZONES)
def test_a_new_hour_keeps_the_days(schedule, since, hour, zone):
    zone = schedule.home(zone)
    old = schedule.after(since.replace(tzinfo=zone), zone)
    moved = old and at_new_hour(schedule, old, old.replace(hour=hour), zone)
    if moved:
        eve = datetime.combine(old.date(), datetime.min.time(), zone) - timedelta(seconds=1)
        days = sorted({ring.date() for ring in following(schedule, eve, zone, 16)})[:13]
        after = following(moved, eve, zone, 13)
        assert ([ring.date() for ring in after], {ring.hour for ring in after}) == (days, {hour})
