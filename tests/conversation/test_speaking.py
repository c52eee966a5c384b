import pytest

from daystone.base.cancellation import never
from daystone.base.errors import ModelMissingError
from daystone.conversation.lines import Line
from daystone.conversation.speaking import Speech
from tests.fakes import FakeVoice


def rehearsed(pace=lambda: 1.0):
    voice = FakeVoice()
    speech = Speech(lambda _: voice, pace)
    speech.rehearse(never)
    voice.said.clear()
    return speech, voice


@pytest.mark.parametrize(
    ("language", "reply", "voiced_later"),
    [
        ("en", "Saved.", ""),
        ("en", "Yesterday you said: rain.", "rain."),
        ("en", "On Friday you said: rain.", "you said: rain."),
        ("zh", "记下了。", ""),
        ("zh", "昨天，你说：下雨了。", "你说, 下雨了."),
    ],
)
def test_a_usual_opening_is_heard_before_the_voice_is_asked_for_anything(language, reply, voiced_later):
    speech, voice = rehearsed()
    sounds = speech.of_lines([Line(reply, language)])
    assert next(sounds).seconds
    assert voice.said == []
    list(sounds)
    assert "".join(voice.said) == voiced_later


def test_an_opening_is_not_cut_out_of_a_longer_word():
    speech, voice = rehearsed()
    list(speech.of_lines([Line("On Mondays we swim.", "en")]))
    assert voice.said == ["On Mondays we swim."]


def test_openings_follow_the_speed_and_are_voiced_once():
    paces = [1.0]
    speech, voice = rehearsed(lambda: paces[-1])
    speech.rehearse(never)
    assert voice.said == []
    paces.append(1.2)
    list(speech.of_lines([Line("Saved.", "en")]))
    assert (voice.said, voice.pace) == (["Saved."], 1.2)


def test_rehearsal_gives_way_and_gets_past_a_missing_voice():
    voice = FakeVoice()

    def voice_for(code):
        if code == "en":
            raise ModelMissingError
        return voice

    speech = Speech(voice_for)
    speech.rehearse(lambda: len(voice.said) == 2)
    assert len(voice.said) == 2
