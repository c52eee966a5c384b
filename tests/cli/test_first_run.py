import json

import pexpect

from tests.conftest import Terminal


def test_a_first_run_asks_in_turn_and_makes_no_diary_until_the_key_is_confirmed(terminal):
    del terminal.environment["DAYSTONE_PASSPHRASE_FILE"]
    program, *arguments = terminal.program
    session = pexpect.spawn(
        program, [*arguments, "run"], env=terminal.environment, encoding="utf-8", timeout=120
    )

    def answer(prompt, line):
        session.expect(prompt)
        session.sendline(line)

    answer("Language", "zh")
    answer("New passphrase", "short")
    session.expect("too easy")
    answer("New passphrase", "a much longer one")
    answer("same again", "a much longer one")
    session.expect(r"AGE-SECRET-KEY-1\w{58}")
    assert "a much longer one" not in session.before
    key = session.after
    answer("Type the key", key[:-1])
    session.expect("differs")
    assert not terminal.home.exists()
    answer("Type the key", key.lower())
    answer("You: ", "种了一棵梨树。")
    session.expect("记下了")
    session.expect("You: ")
    session.sendeof()
    session.expect(pexpect.EOF)
    assert session.wait() == 0
    assert 'language = "zh"' in (terminal.home / "settings.toml").read_text()


def test_a_new_passphrase_is_stretched_with_256_mib(tmp_path):
    """The other tests stretch lightly."""
    terminal = Terminal(tmp_path)
    terminal.json("init", "--models", "demo")
    stretching = json.loads((terminal.home / "key.json").read_text())["argon2id"]
    assert (stretching["memory_kib"], stretching["passes"], stretching["lanes"]) == (256 * 1024, 3, 4)
