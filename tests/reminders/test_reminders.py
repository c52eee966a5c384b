from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from daystone.base.errors import BadInputError
from daystone.reminders.alarm_times import Alarms
from daystone.when.future.schedule import Schedule
from daystone.whole_diary import Diary
from tests.fakes import NOW, ZONE, at

PLUMBER = ("Remind me to ring the plumber tomorrow at three", "明天下午三点提醒我跟张总开会")
BINS = ("Remind me every Monday at 8 to put the bins out", "每周一早上八点提醒我倒垃圾")
PLAIN = ("Bought stamps.", "买了邮票。")


def dues(diary, now=NOW):
    return [f"{it.due:%m-%d %H:%M}" for it in diary.reminders.open(at(now).time)]


def test_it_is_saved_at_once_read_back_and_no_entry(life, vault):
    reply = life.says(*PLUMBER)
    assert (reply.intent, reply.saved) == ("command", None)
    assert all(
        it in reply.text
        for it in life.pick(
            ("Friday 1 January", "3 pm", "ring the plumber"), ("1月1日", "下午3点", "跟张总开会")
        )
    )
    assert dues(Diary(vault, None)) == ["01-01 15:00"]
    assert Alarms(vault.home).times() == [at("2027-01-01T15:00").time.timestamp()]


def test_with_no_time_it_asks_and_any_other_answer_is_taken_as_usual(life):
    assert life.says("Remind me to buy milk", "提醒我买牛奶").awaits
    life.says("Tomorrow at six pm", "明天下午六点")
    life.says("Remind me to buy eggs", "提醒我买鸡蛋")
    assert life.says(*PLAIN).saved
    assert dues(life.diary) == ["01-01 18:00"]


def test_a_time_that_has_gone_is_not_moved_in_silence(life):
    assert life.says("Remind me today at 9 am to stretch", "今天上午九点提醒我拉伸").awaits
    assert dues(life.diary) == []


@pytest.mark.parametrize(
    "both", [("Cancel that", "撤回"), ("Undo", "撤销"), ("Cancel the plumber reminder", "取消开会的提醒")]
)
def test_cancelling_takes_the_reminder_and_no_entry(life, vault, both):
    life.says(*PLAIN)
    life.says(*PLUMBER)
    life.says(*both)
    assert (dues(life.diary), life.diary.trash.count(), Alarms(vault.home).times()) == ([], 0, [])


def test_in_doubt_about_which_it_asks(life):
    life.says(*PLUMBER)
    life.says(*BINS)
    life.says(*PLAIN)
    assert life.says("Cancel my reminder", "取消提醒").awaits
    assert len(dues(life.diary)) == 2
    life.says("The bins one", "倒垃圾的")
    assert dues(life.diary) == ["01-01 15:00"]


def test_moving_keeps_what_was_not_said_and_can_be_undone(life):
    life.says(*PLUMBER)
    life.says("Move it to four", "改到四点")
    life.says("Move the plumber reminder to Monday", "把开会的提醒改到周一")
    assert dues(life.diary) == ["01-04 16:00"]
    life.says("Undo", "撤销")
    assert dues(life.diary) == ["01-01 16:00"]


def test_moving_a_repeating_one_moves_one_ring(life):
    life.says(*BINS)
    life.says("Move the bins reminder to Tuesday", "把倒垃圾的提醒改到周二")
    assert dues(life.diary) == ["01-05 08:00"]
    life.says(*PLAIN, now="2027-01-05T08:01")
    assert dues(life.diary) == ["01-11 08:00"]


def test_listing_can_be_for_a_day(life):
    life.says(*PLUMBER)
    life.says(*BINS)
    every, monday = (
        life.says(*it).text
        for it in (
            ("What reminders do I have?", "我有哪些提醒？"),
            ("What are my reminders on Monday?", "周一有什么提醒"),
        )
    )
    assert [life.pick("plumber", "开会") in text for text in (every, monday)] == [True, False]
    assert life.pick("bins", "倒垃圾") in monday


def test_a_missed_one_is_told_once_and_only_counts_when_it_was_heard(life):
    life.says(*BINS)
    late, missed = "2027-01-20T20:00", life.pick("You missed", "你错过了")
    assert missed in life.owner.says(life.pick(*PLAIN), late).text
    assert life.says(*PLAIN, now=late).text.count(missed) == 1
    assert missed not in life.says(*PLAIN, now=late).text
    assert dues(life.diary) == ["01-25 08:00"]


def test_a_due_one_comes_before_a_question_of_daystones(life):
    life.says(*PLUMBER)
    text = life.says("Remind me to buy milk", "提醒我买牛奶", now="2027-01-01T15:01").text
    assert text.startswith(life.pick("Here is your reminder", "提醒你"))


@pytest.mark.parametrize(
    ("both", "due"),
    [(("Snooze", "稍后提醒"), "15:12"), (("Remind me again in an hour", "一个小时后再提醒我"), "16:02")],
)
def test_snoozing_brings_back_the_one_just_told(life, both, due):
    life.says(*PLUMBER)
    life.says(*PLAIN, now="2027-01-01T15:01")
    assert dues(life.diary) == []
    life.says(*both, now="2027-01-01T15:02")
    [reminder] = life.diary.reminders.open(at().time)
    assert (f"{reminder.due:%H:%M}", life.pick("plumber", "开会") in reminder.text) == (due, True)


def test_it_keeps_the_clocks_time_across_daylight_saving_and_a_move_abroad(owner, vault):
    owner.hears("Remind me every day at nine am to stretch", "2027-03-26T12:00")
    first, second = Alarms(vault.home).times()[:2]
    assert (second - first, datetime.fromtimestamp(second, ZONE).hour) == (23 * 3600, 9)
    tokyo = at("2027-03-26T12:00").time.astimezone(ZoneInfo("Asia/Tokyo"))
    owner.diary.reminders.publish(tokyo)
    assert datetime.fromtimestamp(Alarms(vault.home).times()[0], tokyo.tzinfo).hour == 9


def test_a_lunar_birthday_moves_with_the_moon(owner):
    owner.hears("记住妈妈的生日是农历八月初三")
    assert dues(owner.diary) == ["09-03 09:00"]
    assert "妈妈的生日" in owner.hears("买了邮票。", "2027-09-03T13:00")
    assert dues(owner.diary) == ["09-21 09:00"]


def test_an_entry_that_ends_in_a_request_is_saved_first(life):
    both = (
        "Saw the dentist about the crown, and remind me on 3 June to book again",
        "今天去医院补了牙，顺便六月三号提醒我复查",
    )
    assert life.says(*both).saved.text == life.pick(*both)
    assert dues(life.diary) == []
    life.says("Yes", "好的")
    assert dues(life.diary) == ["06-03 09:00"]


def test_the_limit_is_refused_by_name(diary, monkeypatch):
    monkeypatch.setattr("daystone.reminders.store.MOST_REMINDERS", 1)
    diary.reminders.add("one", tomorrow := Schedule.once(at("2027-01-01").time), at().time)
    with pytest.raises(BadInputError, match="room for 1"):
        diary.reminders.add("two", tomorrow, at().time)


def test_an_entry_that_opens_with_a_request_is_saved_first(life):
    both = (
        "Remind me to ring Mum tomorrow. The funeral was awful, and the vicar forgot his name.",
        "明天提醒我给妈妈打电话。葬礼办得很糟糕，司仪把名字都念错了。",
    )
    assert life.says(*both).saved.text == life.pick(*both)
    life.says("Yes", "好的")
    assert [it.text for it in life.diary.reminders.open(at().time)] == [life.pick("ring Mum", "给妈妈打电话")]


def test_a_request_in_a_secret_sets_nothing_and_says_so(owner):
    assert "I set no reminder" in owner.hears("Remind me tomorrow at four to buy the ring. Keep that secret.")
    assert dues(owner.diary) == []


def test_an_entry_is_no_answer_to_which_one(owner):
    for text in (PLUMBER[0], BINS[0], PLAIN[0], "Cancel my reminder"):
        owner.hears(text)
    assert owner.says("The plumber was kind today.").saved
    assert len(dues(owner.diary)) == 2


@pytest.mark.parametrize(
    "answer",
    [
        ("The plumber.", "跟张总开会"),
        ("The one about the plumber, please", "张总那个"),
        ("Tomorrow's", "就是明天的那条"),
    ],
)
def test_which_one_is_answered_by_its_name_or_its_day(life, answer):
    for said in (PLUMBER, BINS, PLAIN, ("Cancel my reminder", "取消提醒"), answer):
        life.says(*said)
    assert dues(life.diary) == ["01-04 08:00"]


def test_a_daily_one_that_has_just_rung_is_moved_to_later_today(owner):
    owner.hears("Remind me every day at 8 pm to take my pills", "2026-12-30T13:00")
    owner.hears(PLAIN[0], "2026-12-30T20:01")
    owner.hears("Move it to 9 pm", "2026-12-30T20:02")
    assert dues(owner.diary) == ["12-30 21:00"]
    owner.hears(PLAIN[0], "2026-12-30T21:01")
    assert dues(owner.diary) == ["12-31 20:00"]


def test_what_was_told_by_a_clock_that_was_ahead_rings_again(life):
    life.says(*PLUMBER)
    life.says(*BINS)
    life.says(*PLAIN, now="2028-01-01T20:00")
    life.diary.reminders.untell_the_future(at().time)
    assert dues(life.diary) == ["01-01 15:00", "01-04 08:00"]


@pytest.mark.parametrize(
    ("text", "is_entry"),
    [
        ("Saw the doctor. Remind me to ring Al at five.", True),
        ("Remind me to ring Al at five. Much appreciated.", False),
        ("行了，五点提醒我收衣服", False),
    ],
)
def test_even_a_few_words_about_the_day_beside_a_request_are_an_entry(owner, text, is_entry):
    assert bool(owner.says(text).saved) == is_entry
