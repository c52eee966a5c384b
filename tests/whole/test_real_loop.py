"""Button, sound server, models and vault, all real but the pin."""

import socket
import time
from copy import copy
from datetime import datetime

import pytest
from dateutil.relativedelta import relativedelta

from daystone.audio import join, silence
from daystone.base.moment import Moment
from tests.appliance.conftest import eventually
from tests.fakes import ZONE
from tests.sound_server import sound_server
from tests.whole.appliance import RunningAppliance

pytestmark = pytest.mark.real


@pytest.fixture
def server():
    with sound_server() as server:
        yield server


def padded(sound):
    return join([silence(0.3), sound, silence(0.5)], sound.rate)


def are_mostly_in(heard, words):
    """The voice differs from run to run, and the smallest recogniser may mishear any one word."""
    return sum(word in heard for word in words.split()) > len(words.split()) / 2


def test_press_speak_ask_what_i_did_a_year_ago_and_listen(cli, server, speak, words_in):
    year_ago = Moment(datetime.now(ZONE), "").diary_day - relativedelta(years=1)
    cli.with_models().run("add", "Walked round the lake with my sister.", "--at", year_ago)
    # At some times of day these would follow the reply, and ask a question.
    cli.run("choices", "morning-brief", "off")
    cli.run("choices", "offers", "silent")
    with RunningAppliance(cli, server, "gpio") as box:
        box.expect("ready")

        box.send("down up")
        box.expect("listening")
        server.say(padded(speak("Today I planted tomatoes in the garden.")))
        box.send("down up")
        box.expect("saved", "speaking", "idle")

        box.send("down")
        box.expect("listening")
        server.say(padded(speak("What did I do a year ago?")))
        with server.listening() as heard:
            box.send("up")
            box.expect("saved", "speaking", "idle")

        assert "already running" in cli.run("run", exit_code=1).stderr
        box.process.terminate()
        assert box.process.wait(60) == 0
    assert are_mostly_in(words_in(heard), "year ago walked lake sister")
    assert are_mostly_in(cli.json("list")[1]["text"], "planted tomatoes garden")
    assert "garden" not in box.log.read_text()


def test_a_kill_in_mid_sentence_is_filed_once_at_the_next_start(cli, server, speak):
    with RunningAppliance(cli.with_models(), server, "keyboard") as box:
        box.expect("ready")
        box.send()
        box.expect("listening")
        server.say(padded(speak("We painted the kitchen yellow this morning.")))
        time.sleep(2)
    cli.run("catch-up")
    cli.run("catch-up")
    [entry] = cli.json("list")
    assert are_mostly_in(entry["text"], "painted kitchen yellow")


def test_doctor_tries_the_microphone_and_the_speaker(cli, server):
    cli.with_models().environment |= server.environment
    with server.listening() as heard:
        findings = {finding["check"]: finding for finding in cli.json("doctor")}
    assert "only silence" in findings["microphone"]["detail"]
    assert findings["speaker"]["status"] == "ok"
    assert [role for role, it in findings.items() if "quoting" in it["detail"]] == ["language-model"]
    assert abs(heard[0].samples).max() > 0.05


def test_as_a_service_it_starts_locked_tells_systemd_and_files_on_unlock(cli, server, speak, words_in):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        address = server.environment["PULSE_SERVER"].removeprefix("unix:") + "-notify"
        systemd.bind(address)
        systemd.settimeout(120)
        service = copy(cli.with_models())
        service.environment = cli.environment | {"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "60000000"}
        del service.environment["DAYSTONE_PASSPHRASE_FILE"]
        with RunningAppliance(service, server, "keyboard") as box:
            # On a busy machine it also beats while the models load.
            assert set(iter(lambda: systemd.recv(100), b"READY=1")) <= {b"WATCHDOG=1"}
            assert systemd.recv(100) == b"WATCHDOG=1"
            box.expect("ready")
            box.send()
            box.expect("listening")
            server.say(padded(speak("We painted the kitchen yellow this morning.")))
            with server.listening() as heard:
                box.send()
                box.expect("saved", "speaking", "idle")
            assert cli.json("status") == [{"running": True, "locked": True, "recordings_waiting": 1}]
            assert not cli.json("unlock")[0]["locked"]
            eventually(lambda: not cli.json("status")[0]["recordings_waiting"])
            assert cli.json("lock")[0]["locked"]
            box.process.terminate()
            assert box.process.wait(60) == 0
    assert "locked" in words_in(heard)
    assert "kitchen" in cli.json("list")[0]["text"]


def test_bench_times_each_stage_beside_the_conventional_pipeline(terminal):
    *own, _, conventional = terminal.with_models().json("bench", "--rounds", "1")
    assert all({"seal", "hear and look up", "first clause"} <= result["stages"].keys() for result in own)
    assert all(result["seconds"] > 0 for result in own)
    assert conventional["stages"]["stock recogniser"] > 0
