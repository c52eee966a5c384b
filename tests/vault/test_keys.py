import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.base.errors import BadInputError, DamagedError, NewerFormatError, WrongKeyError
from daystone.vault.keys import KeyFile, RootKey
from daystone.vault.vault import Vault

PASSPHRASE = "café au lait 你好"


@pytest.fixture
def root():
    return RootKey.generate()


@pytest.fixture
def key_file(tmp_path, root):
    file = KeyFile(tmp_path / "key.json")
    file.write(root, PASSPHRASE)
    return file


@pytest.mark.parametrize("typed", [PASSPHRASE, PASSPHRASE + "\r\n", "cafe\u0301 au ｌａｉｔ 你好"])
def test_a_passphrase_opens_however_a_keyboard_encodes_it(key_file, root, typed):
    assert key_file.unlock(typed).recovery_key == root.recovery_key


def test_the_root_key_is_not_in_the_file_and_a_wrong_passphrase_is_refused(key_file, root):
    assert root.recovery_key[16:] not in key_file.path.read_text()
    with pytest.raises(WrongKeyError):
        key_file.unlock("another passphrase")


@pytest.mark.parametrize(
    "passphrase",
    [
        "",
        "short",
        "aaaaaaaaaaaa",
        "   abc   ",
        "Summer2026!",
        "woaini1314",
        "我爱你一生一世",
        "i love you forever",
    ],
)
def test_a_trivial_passphrase_is_refused_and_makes_no_diary(tmp_path, root, passphrase):
    with pytest.raises(BadInputError, match="too easy"):
        Vault(tmp_path).create(root, passphrase)
    assert not Vault(tmp_path).exists()


@settings(max_examples=30)
@given(st.data())
def test_damage_is_never_taken_for_a_wrong_passphrase(key_file, root, data):
    whole = key_file.path.read_bytes()
    damaged = bytearray(whole)
    damaged[data.draw(st.integers(0, len(whole) - 2))] ^= 1 << data.draw(st.integers(0, 7))
    copy = KeyFile(key_file.path.with_name("damaged.json"))
    copy.path.write_bytes(damaged)
    try:
        opened = copy.unlock(PASSPHRASE)
    except (DamagedError, NewerFormatError):
        return
    assert opened.recovery_key == root.recovery_key


def test_a_newer_key_file_is_named_as_such(key_file):
    key_file.path.write_text(json.dumps({"format": 2}))
    with pytest.raises(NewerFormatError):
        key_file.unlock(PASSPHRASE)


def test_a_public_key_swapped_for_a_strangers_is_noticed(key_file, root):
    root.public = RootKey.generate().public
    key_file.write(root, PASSPHRASE)
    with pytest.raises(DamagedError, match="public key"):
        key_file.unlock(PASSPHRASE)


@pytest.mark.parametrize(
    "copy",
    [
        str.lower,
        lambda key: " ".join(key[at : at + 5] for at in range(0, len(key), 5)),
        lambda key: f"# public key: age1xyz\r\n{key}\r\n",
        lambda key: key.replace("0", "O"),
        lambda key: key.removeprefix("AGE-SECRET-KEY-"),
    ],
)
def test_a_recovery_key_is_read_as_people_copy_it(root, copy):
    assert RootKey.from_recovery_key(copy(root.recovery_key)).recovery_key == root.recovery_key


def test_the_recovery_key_replaces_a_lost_key_file_and_no_other_key_does(tmp_path, root):
    vault = Vault(tmp_path)
    vault.create(root, PASSPHRASE)
    (tmp_path / "key.json").unlink()
    with pytest.raises(WrongKeyError, match="another diary"):
        vault.recover(RootKey.generate().recovery_key)
    with pytest.raises(WrongKeyError, match="wrong or missing"):
        vault.recover(root.recovery_key[:-1])
    with pytest.raises(BadInputError, match="already"):
        vault.create(RootKey.generate(), PASSPHRASE)
    vault.set_passphrase(vault.recover(root.recovery_key), "a brand new passphrase")
    assert vault.unlock("a brand new passphrase").recovery_key == root.recovery_key
