import re
import time

import pytest

from daystone.diary.entry import Scope
from tests.conftest import Owner

LONG = " ".join(
    f"Then came visitor number {number} with a long story about the weather." for number in range(30)
)


@pytest.fixture
def days(owner):
    return [owner.wrote(f"2026-03-0{day}T20:00", f"Guitar, day {day}.") for day in (1, 2, 3)]


@pytest.mark.parametrize(
    ("follow_up", "index"),
    [
        *[
            (words, 2)
            for words in ("And the day after?", "next", "第二天呢", "下一条", "What about 3 March?")
        ],
        *[(words, 0) for words in ("and the day before", "previous one", "前一天呢", "那3月1号呢")],
        *[(words, 1) for words in ("Say that again.", "再说一遍")],
    ],
)
def test_a_follow_up_carries_on_from_the_last_answer(owner, days, follow_up, index):
    owner.says("What did I do on 2 March?")
    owner.says("stop")
    assert owner.says(follow_up).sources == [days[index]]


def test_next_walks_the_other_matches_and_then_ends(owner, days):
    owner.wrote("2026-03-04", "Something else.")
    told = [owner.says(words).sources for words in ("When did I last play guitar?", "next", "next", "next")]
    assert told == [[days[2]], [days[1]], [days[0]], []]


def test_another_time_keeps_the_topic(owner, days):
    april = owner.wrote("2026-04-01", "Guitar again.")
    owner.wrote("2026-04-02", "Something else.")
    owner.says("Did I play the guitar in March?")
    assert owner.says("And in April?").sources == [april]


def test_tell_me_more_reads_a_long_entry_to_its_end_once(owner):
    owner.wrote("2026-12-30", LONG)
    assert "tell me more" in owner.says("What did I do yesterday?").text
    heard = []
    while (answer := owner.says("Tell me more")).quotes:
        heard += [quote.text for quote in answer.quotes]
    assert " ".join(heard) == LONG
    assert len(heard) > 1


def test_the_conversation_is_ten_turns_long(owner, days):
    owner.says("What did I do on 2 March?")
    for _ in range(10):
        owner.says("stop")
    assert owner.says("next").sources == []


def test_the_recording_is_played_when_there_is_one(owner, days):
    spoken = owner.wrote("2026-03-05", "Sang.", heard_by="fake")
    owner.says("What did I do on 5 March?")
    assert owner.says("播放录音").recording == spoken
    owner.says("What did I do on 2 March?")
    assert "no recording" in owner.says("Play the recording").text


@pytest.mark.parametrize(("delete", "undo"), [("Delete that.", "Undo"), ("删掉这条", "撤销")])
def test_a_deleted_entry_is_gone_from_every_answer_until_it_is_undone(owner, days, delete, undo):
    owner.says("What did I do on 2 March?")
    assert owner.says(delete).state.deleted == days[1]
    assert owner.says("What did I do on 2 March?").sources == []
    assert days[1] not in owner.says("Recap March").sources
    owner.says(undo)
    assert owner.says("What did I do on 2 March?").sources == [days[1]]


@pytest.mark.parametrize(
    "before", [["What did I do in March?"], ["What did I do on 2 March?", "When was I in Paris?"], []]
)
def test_nothing_is_deleted_when_that_is_in_doubt(owner, days, before):
    for words in before:
        owner.says(words)
    assert "changed nothing" in owner.says("Delete that").text
    assert owner.diary.trash.contents() == []


def test_saying_delete_twice_deletes_one_entry(owner, days):
    owner.says("An entry to keep.")
    regretted = owner.says("An entry to regret.").saved
    owner.says("delete that")
    owner.says("delete that")
    assert owner.diary.trash.contents() == [regretted]


def test_what_was_just_made_secret_is_not_repeated(owner, days):
    owner.says("What did I do on 2 March?")
    owner.says("Keep that secret")
    assert not any(
        "Guitar" in owner.says(words).text for words in ("say that again", "tell me more", "play it")
    )


@pytest.mark.parametrize("words", ["Empty the trash", "清空回收站", "delete everything"])
def test_a_voice_cannot_erase_for_good(owner, days, words):
    owner.says("Delete my last entry")
    assert re.search("Trash|回收站", owner.says(words).text)
    assert owner.diary.trash.contents() == [days[2]]


def test_that_was_a_question_answers_it_and_takes_it_out_of_the_diary(owner, days):
    misfiled = owner.says("the guitar").saved
    assert owner.says("That was a question").sources[0] in days
    assert owner.diary.trash.contents() == [misfiled]


@pytest.mark.parametrize("words", ["That was for the diary", "那是日记"])
def test_that_was_for_the_diary_keeps_it_under_its_own_time(owner, words):
    owner.says("Where did the summer house go?", now="2026-12-31T19:58")
    entry = owner.says(words).saved
    assert (entry.text, entry.moment.time.minute) == ("Where did the summer house go?", 58)


def test_that_reaches_back_a_few_minutes_into_an_earlier_command(owner):
    entry = owner.says("An entry to regret.", now="2026-12-31T19:00").saved
    assert (
        Owner(owner.diary, owner.session).says("delete that", now="2026-12-31T19:01").state.deleted == entry
    )
    assert Owner(owner.diary, owner.session).says("undo", now="2026-12-31T19:02").saved == entry
    assert Owner(owner.diary, owner.session).says("delete that", now="2026-12-31T19:30").state.deleted is None
    assert list(owner.diary.entries.oldest_first(Scope.on_screen())) == [entry]


@pytest.mark.parametrize(
    ("follow_up", "index"),
    [
        ("And the time before that?", 1),
        ("再上一次呢？", 1),
        ("And the first time?", 0),
        ("第一次呢", 0),
        ("When was that?", 2),
        ("Who with?", 2),
    ],
)
def test_a_follow_up_keeps_to_the_topic(owner, days, follow_up, index):
    for day in ("2026-01-01", "2026-03-02T23:00", "2026-12-01"):
        owner.wrote(day, "Something else.")
    owner.says("When did I last play the guitar?")
    assert owner.says(follow_up).sources == [days[index]]


def test_the_month_before_is_a_month(owner, days):
    owner.says("What did I do in April?")
    assert owner.says("And the month before?").sources == days


def test_after_an_hour_there_is_nothing_to_repeat_or_delete(owner, days, monkeypatch):
    owner.says("What did I do on 2 March?")
    monkeypatch.setattr("daystone.conversation.dialogue.monotonic", lambda: time.monotonic() + 3601)
    assert owner.says("Say that again").sources == []
    assert owner.says("Delete that").state.deleted is None


def test_forget_it_takes_back_an_entry_but_never_an_answer(owner, days):
    owner.says("What did I do on 2 March?")
    assert owner.says("Forget it").state.deleted is None
    entry = owner.says("An entry to regret.").saved
    assert owner.says("Forget it").state.deleted == entry


def test_undo_after_a_new_entry_is_about_that_entry(owner, days):
    assert "“Guitar, day 2.”" in owner.says("Delete the entry from 2 March").text
    entry = owner.says("An entry to regret.").saved
    assert owner.says("Undo").state.deleted == entry


def test_a_polite_request_for_secrecy_hides_the_entry_and_not_itself(owner):
    owner.says("I smoked again.")
    owner.says("Can you keep that secret?")
    assert [entry.audience for entry in owner.diary.entries.oldest_first(Scope.on_screen())] == ["secret"]
    assert "smoked" not in owner.says("Read that back").text


def test_a_command_in_between_is_not_what_goes_in_the_diary(owner):
    owner.says("Where did the summer house go?")
    owner.says("Stop")
    assert owner.says("That was for the diary").saved.text == "Where did the summer house go?"
