import gc
from datetime import UTC, datetime
from pathlib import Path

import pytest

from daystone.appliance.ear import Ear
from daystone.base.errors import BadInputError
from daystone.conversation.conversation import Conversation
from daystone.vault.keys import RootKey
from tests.appliance.conftest import eventually
from tests.speed_ups import on_another_disk


def test_locked_it_records_tells_only_a_count_and_files_on_unlock(box):
    box.start(locked=True)
    box.recogniser.texts = [
        "Bought a ring.",
        "Keep that secret.",
        "What did I do today?",
        "Planted a pear tree.",
    ]
    box.recogniser.texts.reverse()  # The newest is heard first.
    replies = [box.turn() for _ in range(4)]
    assert replies[-1] == "Your diary is locked. I am keeping four recordings safe until it is unlocked."
    eventually(lambda: box.light.shown[-1] == "locked")
    assert box.recogniser.seconds_heard == []
    before_unlock = datetime.now(UTC)

    assert box.order("unlock", RootKey.generate()).exit_code == 3
    assert not box.order("unlock").locked

    eventually(lambda: len(box.entries()) == 2)
    assert [(entry.text, entry.audience) for entry in box.entries()] == [
        ("Bought a ring.", "secret"),
        ("Planted a pear tree.", "owner"),
    ]
    assert all(entry.moment.time < before_unlock for entry in box.entries())
    eventually(lambda: box.light.shown[-1] == "waiting")
    assert "set aside one recording" in box.turn()


@pytest.mark.parametrize(
    "lock",
    [
        lambda box: box.order("lock"),
        lambda box: box.turn("Lock my diary."),
        lambda box: box.turn("把日记锁上"),
    ],
)
def test_locking_drops_the_key_and_the_conversation(box, lock):
    def alive(kind):
        gc.collect()
        return {id(each) for each in gc.get_objects() if type(each) is kind}

    before = alive(RootKey) | alive(Conversation) | alive(Ear)
    box.start().turn("Planted a pear tree.")
    box.turn("What did I do today?")
    assert alive(RootKey) - before
    lock(box)
    assert box.order("status").locked
    # It may still be on its way out of the turn that locked it.
    box.service.worker.call(lambda: None).result()
    assert (alive(RootKey) | alive(Conversation) | alive(Ear)) <= before
    assert "locked" in box.turn("Say that again.")
    box.order("unlock")
    assert "pear" not in box.turn("Say that again.")


def test_a_replaced_public_key_is_noticed_at_unlock(box):
    device = box.device()
    swapped = RootKey.from_recovery_key(box.root.recovery_key)
    swapped.public = RootKey.generate().public
    device.vault.set_passphrase(swapped, "amber walrus folds nine maps")
    assert box.start(locked=True).order("unlock").exit_code == 4


@pytest.fixture
def stick(box):
    with on_another_disk(box.home) as folder:
        (box.home / "settings.toml").write_text(f'[board]\nkey-stick-folders = ["{folder}/in*"]\n')
        (Path(folder) / "out").mkdir()
        box.device().key_stick.make(box.root, Path(folder) / "out")
        yield Path(folder) / "out", Path(folder) / "in"


def test_a_stick_unlocks_when_it_is_plugged_in_but_not_while_it_is_left_in(box, stick):
    out, plugged_in = stick
    assert box.root.recovery_key not in (out / "daystone.key").read_text()
    box.start(locked=True)
    out.rename(plugged_in)
    eventually(lambda: not box.order("status").locked)
    box.order("lock")
    assert "locked" in box.turn()


def test_a_revoked_or_replaced_stick_opens_nothing(box, stick):
    out, _ = stick
    key_stick, old = box.device().key_stick, box.home.parent / "old.key"
    old.write_text((out / "daystone.key").read_text())
    key_stick.make(box.root, out)
    assert [len(list(key_stick.keys([file]))) for file in (old, out / "daystone.key")] == [0, 1]
    key_stick.revoke()
    assert list(key_stick.keys([out / "daystone.key"])) == []


def test_a_key_is_never_written_on_the_diarys_own_disk(box, tmp_path):
    with pytest.raises(BadInputError, match="own disk"):
        box.device().key_stick.make(box.root, tmp_path)
