"""A box is locked after every power cut. What it is asked for then is done on unlocking."""

import pytest

from daystone.diary.entry import Scope


def said_while_locked(home, *texts, **until_unlocked):
    home.lock()
    for text in texts:
        home.speaks(text)
    home.clock.wait(**until_unlocked)
    home.unlock()


def reminders(home):
    return [(it.text, f"{it.due:%F %R}") for it in home.diary.reminders.open(home.session.local_now())]


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("Remind me to ring the plumber the day after tomorrow at 9 am", "ring the plumber"),
        ("后天上午九点提醒我交水费", "交水费"),
        ("Saw the dentist. Remind me to floss the day after tomorrow at 9 am.", "floss"),
    ],
)
def test_a_reminder_is_set_once_for_the_time_that_was_meant_when_it_was_said(home, text, what):
    said_while_locked(home, text, days=1)
    home.rest()
    assert reminders(home) == [(what, "2027-01-02 09:00")]
    assert home.diary.turns.untold() == []


@pytest.mark.parametrize(
    ("text", "entry", "told"),
    [
        ("Remind me to ring the plumber in ten minutes", "Bought stamps.", ("missed", "plumber")),
        ("十分钟后提醒我交水费", "买了邮票。", ("错过", "交水费")),
        ("Remind me to ring the plumber", "Bought stamps.", ("plumber",)),
    ],
)
def test_one_whose_time_has_passed_or_was_never_said_is_told_at_the_next_turn(home, text, entry, told):
    said_while_locked(home, text, hours=5)
    reply = home.speaks(entry)
    assert [words for words in told if words not in reply] == []
    assert told[-1] not in home.speaks(entry)


def test_requests_are_carried_out_in_the_order_spoken(home):
    said_while_locked(
        home,
        "Remember that my locker code is 1111",
        "记住我对花生过敏",
        "Remember that my locker code is 2222",
        "Remind me to ring the plumber tomorrow at 9 am and remember that I like tea",
        "Move the plumber reminder to 11 am",
    )
    assert [it.text for it in home.diary.facts.current()] == [
        "I like tea",
        "my locker code is 2222",
        "我对花生过敏",
    ]
    assert reminders(home) == [("ring the plumber", "2027-01-01 11:00")]


@pytest.mark.parametrize(
    "texts", [("Remember that my safe code is 4821", "Keep that secret"), ("记住我的密码是4821", "这条保密")]
)
def test_a_fact_that_was_to_be_secret_is_never_a_fact(home, texts):
    said_while_locked(home, "Bought stamps.", *texts)
    assert home.diary.facts.current() == []
    assert [it.audience for it in home.diary.entries.oldest_first(Scope.on_screen())] == ["owner", "secret"]


def test_what_needs_someone_there_is_not_done_and_the_owner_is_told(home):
    home.speaks("Planted a pear tree.")
    said_while_locked(home, "Delete my last entry", "Cancel the plumber reminder")
    assert home.diary.trash.count() == 0
    assert len(home.diary.turns.untold()) == 2
    home.speaks("Bought stamps.")
    assert home.diary.turns.untold() == []
