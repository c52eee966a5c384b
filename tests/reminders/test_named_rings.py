"""A day that is named picks out rings of a repeating reminder, and words that do not fit are asked about."""

from datetime import datetime

import pytest

from tests.fakes import ZONE
from tests.reminders.test_moving import coming

SATURDAY = "2027-01-02T07:00"
DAILY = ("Remind me every day at 8 am to take my pills", "每天早上八点提醒我吃药")
TWICE = ("Remind me every day at 8 am and 8 pm to take my pills", "每天早上八点和晚上八点提醒我吃药")
WEEKLY = ("Remind me every Monday at 8 am to put the bins out", "每周一早上八点提醒我倒垃圾")
ONCE = ("Remind me tomorrow at 3 pm to pay the cleaner", "明天下午三点提醒我交电费")
YES = ("Yes", "是的")


@pytest.fixture(params=[0, 1], ids=["en", "zh"])
def says(request, owner):
    return lambda both, now=SATURDAY: owner.is_answered(both[request.param], now)


def rings(diary, now=SATURDAY):
    """Day and hour of the next four, on which the list, the export and the alarms agree."""
    found = [it for it in coming(diary, now, 4).split(" | ") if it]
    alarms = [f"{datetime.fromtimestamp(it, ZONE):%m-%d %H:%M}" for it in diary.reminders._alarms.times()]
    assert [it for it in alarms if it > now[5:].replace("T", " ")][: len(found) or 1] == found
    return " ".join(f"{int(it[3:5])}@{int(it[6:8])}" for it in found)


@pytest.mark.parametrize(
    ("made", "english", "mandarin", "left"),
    [
        (DAILY, "Cancel tomorrow's pills reminder.", "取消明天吃药的提醒", "2@8 4@8 5@8 6@8"),
        (DAILY, "Don't remind me tomorrow", "明天不用提醒我了", "2@8 4@8 5@8 6@8"),
        (DAILY, "Skip tomorrow's pills reminder", "吃药的提醒明天跳过", "2@8 4@8 5@8 6@8"),
        (DAILY, "No pills reminder on Monday", "周一不用提醒我吃药", "2@8 3@8 5@8 6@8"),
        (DAILY, "Skip the pills reminder", "跳过下一次吃药提醒", "3@8 4@8 5@8 6@8"),
        (
            DAILY,
            "Skip the pills reminder on Monday and Wednesday",
            "取消周一和周三吃药的提醒",
            "2@8 3@8 5@8 7@8",
        ),
        (DAILY, "Cancel the pills reminder for next week", "取消下周吃药的提醒", "2@8 3@8 11@8 12@8"),
        (DAILY, "Cancel the pills reminder until Tuesday", "周二之前不用提醒我吃药", "5@8 6@8 7@8 8@8"),
        (DAILY, "Cancel the pills reminder from Monday on", "从周一起不用提醒我吃药了", "2@8 3@8"),
        (DAILY, "Cancel the pills reminder", "取消每天吃药的提醒", ""),
        (WEEKLY, "Cancel the every Monday reminder", "取消每周一倒垃圾的提醒", ""),
        (TWICE, "Cancel tonight's pills reminder", "取消今晚吃药的提醒", "2@8 3@8 3@20 4@8"),
        (DAILY, "Move tomorrow's pills reminder to 9am.", "把明天吃药的提醒改到九点", "2@8 3@9 4@8 5@8"),
        (DAILY, "Push Monday's pills reminder back an hour", "把周一的吃药提醒推迟一小时", "2@8 3@8 4@9 5@8"),
        (
            DAILY,
            "Move the pills reminder from Monday to Tuesday at 10am",
            "把吃药的提醒从周一改到周二上午十点",
            "2@8 3@8 5@8 5@10",
        ),
        (
            DAILY,
            "Move the pills reminder from Monday on to 9am",
            "把吃药的提醒从周一起改到九点",
            "2@8 3@8 4@9 5@9",
        ),
        (
            TWICE,
            "Move tomorrow's pills reminder to 10pm",
            "把明天吃药的提醒改到晚上十点",
            "2@8 2@20 3@8 3@22",
        ),
        (WEEKLY, "Move that to Tuesday", "改到周二", "5@8 11@8 18@8 25@8"),
        (ONCE, "Move the cleaner reminder from 3pm to 5pm", "把交电费的提醒从三点改到五点", "3@17"),
        (ONCE, "Cancel tomorrow's 3pm cleaner reminder", "取消明天下午三点交电费的提醒", ""),
    ],
)
def test_only_the_rings_named_change_and_undo_puts_them_back(says, diary, made, english, mandarin, left):
    says(made)
    before = rings(diary)
    assert not says((english, mandarin)).state.asking
    assert rings(diary) == left
    says(("Undo", "撤销"))
    assert rings(diary) == before


@pytest.mark.parametrize(
    ("made", "english", "mandarin", "left"),
    [
        (ONCE, "Cancel the reminder to pay the window cleaner", "取消交水费的提醒", ""),
        (ONCE, "Move the window cleaner reminder to 5pm", "把给妈妈交电费的提醒改到五点", "3@17"),
        (ONCE, "Cancel Friday's cleaner reminder", "取消周五交电费的提醒", ""),
        (ONCE, "Cancel the 9am reminder", "取消上午九点的提醒", ""),
        (DAILY, "Cancel the pills reminder on Mondays", "取消每周一吃药的提醒", ""),
        (TWICE, "Cancel the evening pills reminder", "取消晚上吃药的提醒", ""),
    ],
)
def test_words_that_do_not_fit_change_nothing_before_a_yes(says, diary, made, english, mandarin, left):
    says(made)
    before = rings(diary)
    for answer, expected in ((("No", "不是"), before), (YES, left)):
        assert says((english, mandarin)).state.asking
        assert rings(diary) == before
        says(answer)
        assert rings(diary) == expected


def test_a_day_without_a_ring_changes_nothing(says, diary):
    says(WEEKLY)
    says(("Cancel Tuesday's bins reminder", "取消周二倒垃圾的提醒"))
    assert rings(diary) == "4@8 11@8 18@8 25@8"


def test_a_weekday_that_may_be_its_name_skips_one_and_after_a_yes_all(says, diary):
    says(WEEKLY)
    says(("Cancel the Monday reminder", "取消周一的提醒"))
    assert rings(diary) == "11@8 18@8 25@8 1@8"
    says(YES)
    assert rings(diary) == ""


@pytest.mark.parametrize(
    "both",
    [
        ("Skip tomorrow's pills reminder", "跳过明天吃药的提醒"),
        ("Move tomorrow's pills reminder to 9am", "把明天吃药的提醒改到九点"),
    ],
)
def test_a_ring_that_is_due_is_still_told_when_another_is_changed(says, both):
    says(DAILY)
    assert any(line.tells_reminder for line in says(both, "2027-01-02T08:05").lines)


def test_the_day_holds_when_the_time_is_given_later(says, diary):
    says(DAILY)
    says(("Move tomorrow's pills reminder", "修改明天吃药的提醒"))
    says(("9 am", "上午九点"))
    assert rings(diary) == "2@8 3@9 4@8 5@8"
