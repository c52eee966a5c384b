"""Button, sound server, models and vault, all real but the pin."""

import time
from datetime import datetime

import pytest
from dateutil.relativedelta import relativedelta

from daystone.moment import Moment
from daystone.sound import join, silence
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


def test_press_speak_ask_what_i_did_a_year_ago_and_listen(cli, server, speak, words_in):
    year_ago = Moment(datetime.now(ZONE), "").diary_day - relativedelta(years=1)
    cli.with_models().run("add", "Walked round the lake with my sister.", "--at", year_ago)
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
    assert {"year", "ago", "lake", "sister"} <= words_in(heard)
    assert "garden" in cli.json("list")[1]["text"]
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
    assert "kitchen" in entry["text"]


def test_doctor_tries_the_microphone_and_the_speaker(cli, server):
    cli.with_models().environment |= server.environment
    with server.listening() as heard:
        findings = {finding["check"]: finding for finding in cli.json("doctor")}
    assert "only silence" in findings["microphone"]["detail"]
    assert findings["speaker"]["status"] == "ok"
    assert abs(heard[0].samples).max() > 0.05
