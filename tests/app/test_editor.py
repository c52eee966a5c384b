from datetime import date, time

import pytest

from daystone.app.editor import Editor
from daystone.base.errors import BadInputError
from daystone.diary.entry import Scope
from tests.fakes import FakeClock, at


@pytest.fixture
def editor(owner):
    return Editor(owner.diary, owner.conversation, FakeClock())


def test_a_correction_is_made_whole_or_not_at_all(editor, diary):
    entry = editor.add("Where are the passports?", None, "owner")
    with pytest.raises(BadInputError):
        editor.correct(entry, audience="public", afterthought="In the drawer.", text=" ")
    assert list(diary.entries.oldest_first(Scope.on_screen())) == [entry]


@pytest.mark.parametrize("text", ["Bought a ring. Keep this secret.", "买了戒指，这条保密。"])
def test_new_words_that_ask_for_secrecy_win_over_a_new_audience(editor, text):
    entry = editor.add("Went shopping.", None, "owner")
    assert editor.correct(entry, audience="public", text=text).audience == "secret"


def test_an_entry_from_the_small_hours_is_moved_with_its_evening(editor, owner):
    entry = owner.wrote("2026-03-06T01:30", "Could not sleep.")
    moved = editor.correct(entry, when=(date(2026, 3, 9), time(2)))
    assert (moved.day, moved.moment.time) == (date(2026, 3, 9), at("2026-03-10T02:00").time)
