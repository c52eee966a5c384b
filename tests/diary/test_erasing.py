import pytest

from daystone.base.errors import DamagedError
from daystone.base.moment import Moment
from daystone.diary.entry import Utterance
from tests.fakes import at


def everything_stored(database):
    tables = [name for (name,) in database.rows("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return repr([database.rows(f'SELECT * FROM "{table}"') for table in tables]).lower()


def spoken_turn(diary, moment, told=True):
    said = Utterance("What did I do?", "en", moment, heard_by="fake")
    diary.recordings.store(said.id, b"opus")
    diary.turns.add(said, "question")
    diary.turns.start_expiry([said.id] if told else [], moment)
    return said


def test_emptying_the_trash_leaves_no_text_index_vector_recap_or_recording(owner, vault):
    diary = owner.diary
    kept = owner.wrote("2026-12-29", "An ordinary day.")
    entry = owner.wrote("2026-12-30", "Yesterday I met zanzibar.", heard_by="fake")
    diary.recordings.store(entry.id, b"opus")
    diary.scribe.trash(entry, at())
    while diary.recaps.periods.prepare_next(at().diary_day):
        pass
    assert "zanzibar" in everything_stored(vault.database)

    assert diary.scribe.empty_trash() == 1

    assert "zanzibar" not in everything_stored(vault.database)
    assert vault.database.rows("SELECT entry FROM passages UNION SELECT entry FROM mentioned_days") == [
        (kept.seq,)
    ]
    assert (
        vault.database.rows(
            "SELECT 1 FROM recaps WHERE ? BETWEEN first_day AND last_day", (entry.day.toordinal(),)
        )
        == []
    )
    with pytest.raises(DamagedError, match="missing"):
        diary.recordings.read(entry.id)


def test_a_cut_between_the_row_and_its_recording_is_finished_later(owner, monkeypatch):
    diary = owner.diary
    entry = owner.wrote("2026-12-30", "Private.", heard_by="fake")
    diary.recordings.store(entry.id, b"opus")
    diary.scribe.trash(entry, at())
    with monkeypatch.context() as patch:
        patch.setattr(diary.recordings, "erase", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            diary.scribe.empty_trash()
    diary.turns.expire(at())
    with pytest.raises(DamagedError, match="missing"):
        diary.recordings.read(entry.id)


def test_turns_go_after_thirty_days_unless_the_owner_was_never_answered(diary):
    old = spoken_turn(diary, at("2026-11-30"))
    untold = spoken_turn(diary, at("2026-01-01"), told=False)
    recent = spoken_turn(diary, at("2026-12-02"))
    diary.turns.expire(at())
    assert [turn.said.id for turn in diary.turns.oldest_first()] == [untold.id, recent.id]
    with pytest.raises(DamagedError):
        diary.recordings.read(old.id)


def test_a_wrong_clock_does_not_shorten_the_thirty_days(diary):
    spoken_turn(diary, Moment(at("2020-01-01").time, "UTC", clock_trusted=False))
    diary.turns.expire(Moment(at("2030-01-01").time, "UTC", clock_trusted=False))
    diary.turns.expire(at())
    assert len(diary.turns.oldest_first()) == 1
    diary.turns.expire(at("2027-02-01"))
    assert diary.turns.oldest_first() == []


def test_a_turn_made_into_an_entry_keeps_its_recording_for_good(diary):
    said = spoken_turn(diary, at("2026-12-01"))
    entry = diary.scribe.save_turn(said.id)
    diary.turns.expire(at("2028-01-01"))
    assert (entry.moment, diary.recordings.read(entry.id)) == (said.moment, b"opus")
