"""The real command, with no models."""

import json
import shutil
from contextlib import closing

import pytest

from daystone.audio.wav import write_wav
from daystone.diary.entry import Utterance
from daystone.vault.keys import RootKey
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary
from tests.fakes import NOW, at, tone


def test_a_typed_diary_from_init_to_a_year_ago(cli):
    [entry] = cli.json("add", "What did I do? Saw the lake.", "--at", "2025-12-31T01:00")
    cli.run("add", "给妈妈买了戒指", "--audience", "secret", "--at", "2026-07-01T12:00")
    assert [(it["time"], it["day"]) for it in cli.json("list")] == [
        ("2025-12-31T01:00:00+00:00", "2025-12-31"),
        ("2026-07-01T12:00:00+01:00", "2026-07-01"),
    ]
    assert cli.json("talk", "What did I do a year ago?", "--now", NOW) == [
        {
            "heard": "What did I do a year ago?",
            "intent": "question",
            "found": True,
            "days": {"first": "2025-12-31", "last": "2025-12-31"},
            "reply": "A year ago today, on 31 December 2025, you said: “What did I do? Saw the lake.”",
            "sources": [{"id": entry["id"], "ref": None, "day": "2025-12-31"}],
        }
    ]
    results = cli.json("search", "-", "--now", NOW, stdin="\ufefflakes\r\n\n戒指\n")
    assert [[hit["day"] for hit in result["hits"]] for result in results] == [
        ["2025-12-31"],
        [],
        ["2026-07-01"],
    ]
    assert cli.json("recap", "2025", "--now", NOW)[0]["intent"] == "recap"


def test_a_stream_of_turns_keeps_its_thread_until_told_otherwise_and_survives_a_bad_line(cli, tmp_path):
    entries = [{"id": day, "time": f"2026-03-0{day}", "text": f"Day {day}."} for day in "12"]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, entries)))
    assert cli.json("import", tmp_path / "in.jsonl")[0]["added"] == 2
    asked = [
        {"text": "What did I do yesterday?", "now": "2026-03-02"},
        {"text": "next"},
        [],
        {"text": "previous", "fresh": True},
    ]
    first, following, bad, fresh = cli.json(
        "talk", "--jsonl", "--now", NOW, stdin="\n".join(map(json.dumps, asked)), exit_code=2
    )
    assert [[source["ref"] for source in turn["sources"]] for turn in (first, following, fresh)] == [
        ["1"],
        ["2"],
        [],
    ]
    assert "error" in bad


def test_the_trash_recent_turns_corrections_and_words(cli):
    [entry] = cli.json("add", "Regrettable.\x1b[2J")
    assert "\x1b" not in cli.run("list").stdout
    cli.run("trash", "add", entry["id"][:8])
    assert cli.json("list") == []
    cli.run("trash", "restore", entry["id"][:8])
    cli.run("audience", entry["id"], "family")
    cli.run("talk", "Delete that")
    assert [it["audience"] for it in cli.json("trash", "list")] == ["family"]
    assert cli.json("trash", "empty", "--yes") == [{"erased": 1}]
    cli.run("trash", "restore", entry["id"], exit_code=2)
    [turn] = cli.json("turns", "list")
    assert cli.json("turns", "keep", turn["id"])[0]["text"] == "Delete that"
    assert cli.json("correct", turn["id"], "Kept after all.")[0]["text"] == "Kept after all."
    cli.run("words", "add", "Priya", "王小楠")
    assert cli.json("words", "list") == [{"word": "王小楠"}, {"word": "Priya"}]


def test_the_passphrase_can_be_changed_and_replaced_with_the_recovery_key(cli, tmp_path):
    cli.run("add", "Still here.")
    for name, text in {
        "new": "a second passphrase",
        "third": "a third passphrase",
        "key": cli.recovery_key,
        "short": "abc",
    }.items():
        (tmp_path / name).write_text(text)
    cli.run("passphrase", "change", "--new-passphrase-file", tmp_path / "short", exit_code=2)
    cli.run("passphrase", "change", "--new-passphrase-file", tmp_path / "new")
    cli.run("list", exit_code=3)
    cli.run("passphrase", "recover", "--recovery-key-file", tmp_path / "new", exit_code=3)
    cli.run(
        "passphrase",
        "recover",
        "--recovery-key-file",
        tmp_path / "key",
        "--new-passphrase-file",
        tmp_path / "third",
    )
    shutil.copy(tmp_path / "third", tmp_path / "passphrase")
    assert [entry["text"] for entry in cli.json("list")] == ["Still here."]


def wrong_passphrase(cli):
    (cli.folder / "passphrase").write_text("not the passphrase")
    return ["add", "More."], 3, "passphrase is wrong"


def no_passphrase(cli):
    del cli.environment["DAYSTONE_PASSPHRASE_FILE"]
    return ["list"], 2, "DAYSTONE_PASSPHRASE_FILE"


def damaged_database(cli):
    database = cli.home / "diary.db"
    database.write_bytes(bytes(64) + database.read_bytes()[64:])
    return ["add", "More."], 4, "damaged"


def empty_audio(cli):
    (cli.folder / "memo.wav").touch()
    return ["add", "--audio", cli.folder / "memo.wav"], 2, "is empty"


def unreadable_audio(cli):
    return ["talk", "--audio", cli.folder / "passphrase"], 2, "not audio"


def second_init(cli):
    return ["init"], 2, "already a diary"


def bad_setting(cli):
    (cli.home / "settings.toml").write_text("[board]\nbutton-pin = true")
    return ["list"], 2, "board.button-pin"


def bad_time(cli):
    return ["add", "More.", "--at", "last week"], 2, "ISO 8601"


def no_demo_models(cli):
    return ["demo"], 7, "daystone models fetch demo"


@pytest.mark.parametrize(
    "mishap",
    [
        wrong_passphrase,
        no_passphrase,
        damaged_database,
        empty_audio,
        unreadable_audio,
        second_init,
        bad_setting,
        bad_time,
        no_demo_models,
    ],
)
def test_each_failure_has_its_own_message_and_exit_code_and_harms_nothing(cli, mishap):
    arguments, exit_code, message = mishap(cli)
    before = cli.files()
    done = cli.run(*arguments, "--json", exit_code=exit_code)
    assert message in done.stderr
    assert (done.stdout, cli.files()) == ("", before)


def test_before_init_commands_say_how_to_begin(terminal):
    assert "daystone init" in terminal.run("list", exit_code=2).stderr
    assert not terminal.home.exists()


def test_without_a_recogniser_a_recording_is_sealed_to_wait(cli, tmp_path):
    write_wav(tmp_path / "memo.wav", [tone(1)])
    assert "sealed and safe" in cli.run("add", "--audio", tmp_path / "memo.wav", exit_code=7).stderr
    assert cli.json("catch-up", exit_code=7) == [{"recordings_waiting": 1}]


def test_without_a_sound_device_the_conversation_is_typed(cli):
    done = cli.run("run", stdin="Planted a pear tree.\n\n我今天做了什么\n")
    assert "microphone" in done.stderr
    assert "今天，你说：“Planted a pear tree.”" in done.stdout


def test_typing_carries_out_what_was_asked_while_the_box_was_locked(cli):
    vault = Vault(cli.home).open(RootKey.from_recovery_key(cli.recovery_key))
    with closing(vault.database):
        turns, said = (
            Diary(vault, None).turns,
            Utterance("Remember that the spare key is in the shed.", "en", at()),
        )
        turns.add(said, "command")
        turns.mark_waiting(said.id)
    cli.run("run")
    assert ["shed" in fact["text"] for fact in cli.json("facts")] == [True]


def test_doctor_names_what_is_missing_and_how_to_mend_it(cli):
    findings = {finding["check"]: finding for finding in cli.json("doctor", exit_code=7)}
    assert findings["quick-recogniser"]["status"] == "fault"
    assert "daystone models fetch" in findings["quick-recogniser"]["detail"]
    assert "quoting" in findings["language-model"]["detail"]
    assert "backup add" in findings["backup"]["detail"]
    assert "eSpeak" in findings["voice-zh"]["detail"]
    assert findings["microphone"]["status"] == findings["speaker"]["status"] == "warning"
    assert {
        findings[check]["status"] for check in ("diary", "sqlcipher3", "llama-cpp-python", "button", "clock")
    } == {"ok"}


def test_models_are_listed_by_role(terminal):
    listed = terminal.json("models", "list")
    assert len({model["role"] for model in listed}) == 6
    assert not any(model["present"] for model in listed)
