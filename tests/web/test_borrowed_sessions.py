"""The page uses its sessions again, and none of them outlives what it was opened with."""

import gc
import threading
from contextlib import closing

import jieba
import pytest

from daystone.app.session import Session
from daystone.appliance.lock_state import LockState
from daystone.conversation.dialogue import PastTurn
from daystone.conversation.stand_in import StandIn
from daystone.diary.entry import Utterance
from daystone.diary.sharing.guests import Guests
from daystone.text.language import languages
from daystone.vault.database import Database, DatabaseDamagedError
from daystone.vault.keys import RootKey
from tests.fakes import FakeEmbedder, at
from tests.repair.damaging import overwrite, root_page
from tests.web.site import Visitor

NAME = "云杉小院"


def is_taught(word=NAME):
    return word in languages()["zh"].morphology.split(f"今天去{word}吃饭")


def add_in_another_process(service, word=NAME):
    """So that nothing in this one is taught by the adding."""
    with closing(service.device.vault.open(service.root).database) as database:
        database.rows("INSERT INTO vocabulary VALUES (?)", (word,))


def alive(*kinds):
    gc.collect()
    return {id(each) for each in gc.get_objects() if type(each) in kinds}


def test_further_requests_open_nothing_and_teach_nothing(service, visitor, monkeypatch):
    monkeypatch.setattr("daystone.appliance.lock_state.Session", None)
    monkeypatch.setattr("daystone.insight.vocabulary.teach", None)
    for words in ("Tea at four.", "Supper at eight."):
        assert words in visitor.post("/facts", {"text": words}).text
        assert visitor.get("/diary").status_code == 200


def test_a_word_from_the_command_line_holds_from_the_next_request_until_the_lock(service, visitor):
    add_in_another_process(service)
    assert not is_taught()
    visitor.get("/search")
    assert is_taught()
    service.lock()
    assert not is_taught()
    visitor.sign_in()
    assert is_taught()


def test_a_taught_word_holds_while_another_is_being_taught(service, visitor, monkeypatch):
    add_in_another_process(service)
    visitor.get("/search")
    add_in_another_process(service, "青岚书屋")
    meanwhile = []
    monkeypatch.setattr(jieba.Tokenizer, "suggest_freq", lambda *_: meanwhile.append(is_taught()) or 1)
    visitor.get("/search")
    assert meanwhile == [True, True]


def test_a_lock_closes_spare_sessions_at_once_and_a_borrowed_one_on_its_return(service):
    service.lock()
    before = alive(RootKey, Database, Session)
    add_in_another_process(service)
    service.unlock(RootKey.from_recovery_key(service.root.recovery_key))
    with service.opened() as borrowed:
        with service.opened():
            pass
        service.lock()
        assert alive(Session) - before == {id(borrowed)}
        borrowed.diary.insight.vocabulary.teach()
    del borrowed
    assert alive(RootKey, Database, Session) <= before
    assert not is_taught()


def test_the_page_is_read_and_written_while_the_worker_is_busy(service, visitor):
    done = threading.Event()
    busy = service.worker.call(lambda: done.wait(30))
    assert "Tea at four." in visitor.post("/facts", {"text": "Tea at four."}).text
    assert not busy.done()
    done.set()


def test_a_model_that_has_come_since_is_used_even_by_a_session_that_was_out(service):
    with service.opened():
        service.engines.embedder = None
        service.reload()
    with service.opened() as session:
        session.diary.scribe.add(Utterance("Picked the first quince.", "en", at("2026-03-05")))
        assert session.diary.search.vectors.similarities("quince") == []
    service.engines.embedder = FakeEmbedder()
    service.reload()
    with service.opened() as session:
        session.diary.search.vectors.embed_some()
        assert session.diary.search.vectors.similarities("quince")


def test_a_connection_that_has_met_damage_is_not_lent_again(service):
    service.lock()
    vault = service.device.vault
    overwrite(vault.database_path, root_page(vault.home, service.root, "guest_links"))
    service.unlock(service.root)
    with service.opened() as session, pytest.raises(DatabaseDamagedError):
        session.vault.database.rows("SELECT * FROM guest_links NOT INDEXED")
    with service.opened() as session:
        assert session.diary.trash.count() == 0


def test_a_database_whose_file_has_gone_leads_to_its_repair(service, visitor):
    service.device.vault.database_path.unlink()
    assert visitor.get("/diary").location == "/box/repair"


def test_spare_sessions_are_closed_when_the_page_is_left_alone(service, visitor, monkeypatch):
    before = alive(Session)
    monkeypatch.setattr("daystone.appliance.lock_state._SPARE_SECONDS", 0)
    service.until(lambda: len(alive(Session) & before) < len(before))


def test_a_lock_during_a_repair_forgets_what_the_page_has_taught(service, visitor):
    add_in_another_process(service)
    service.worker.call(service.lock_state.close_database).result()
    visitor.get("/search")
    assert is_taught()
    service.lock()
    assert not is_taught()


@pytest.mark.parametrize("step", [(Guests, "admitted_by"), (StandIn, "answer"), (LockState, "require_key")])
def test_nothing_told_to_a_guest_outlives_a_lock_in_the_middle_of_their_turn(service, monkeypatch, step):
    with service.opened() as session:
        token = session.diary.guests.invite("friends", "Mei", 1, session.clock.now())
    before, usual = alive(PastTurn), getattr(*step)

    def then_lock(*arguments):
        result = usual(*arguments)
        if step[0] is not LockState or alive(PastTurn) - before:
            service.lock()
        return result

    monkeypatch.setattr(*step, then_lock)
    Visitor(service).get(f"/guest/{token}")
    assert service.lock_state.root is None
    assert alive(PastTurn) <= before
