from types import SimpleNamespace

import pytest

from daystone.base.errors import HardwareError
from daystone.hardware import sound_devices
from daystone.hardware.board import PROFILES
from daystone.hardware.sound_devices import SoundSystem
from daystone.hardware.speaker import PortAudioSpeaker
from tests.fakes import tone

# Each card with the one rate and channel count that it takes.
HDMI = ("vc4-hdmi-0: MAI PCM i2s-hifi-0 (hw:0,0)", 48_000, 2)
SPEAKERPHONE = ("Anker PowerConf S330: USB Audio (hw:1,0)", 16_000, 1)
AIY = ("snd_rpi_googlevoicehat_soundcar: Google voiceHAT SoundCard HiFi voicehat-hifi-0 (hw:2,0)", 48_000, 2)
RESPEAKERS = [
    (f"{card}: bcm2835-i2s-wm8960-hifi (hw:1,0)", 44_100, 2)
    for card in ("seeed2micvoicec", "seeed-2mic-voicecard")
]


class FakePortAudio:
    """Like the real one, it sees the cards that were there when it started, and does not resample."""

    class PortAudioError(Exception):
        pass

    def __init__(self, *cards):
        self.cards, self.written = list(cards), []
        self._initialize()

    def _initialize(self):
        self.listed = list(self.cards)

    def _terminate(self):
        self.listed = []

    def query_devices(self, device=None, kind=None):
        found = [
            {
                "index": index,
                "name": name,
                "default_samplerate": rate,
                "max_input_channels": count,
                "max_output_channels": count,
            }
            for index, (name, rate, count) in enumerate(self.listed)
        ]
        return found[0] if kind else found

    def check_output_settings(self, device, channels, dtype, samplerate):
        if self.listed[device] not in self.cards or self.listed[device][1:] != (samplerate, channels):
            raise self.PortAudioError

    check_input_settings = check_output_settings

    def OutputStream(self, device, samplerate, channels, dtype, latency):  # noqa: N802
        self.check_output_settings(device, channels, dtype, samplerate)
        return SimpleNamespace(latency=0, write=self.written.append, start=list, stop=list, close=list)


@pytest.fixture
def plugged_in(monkeypatch):
    def plug(*cards):
        library = FakePortAudio(*cards)
        monkeypatch.setattr(sound_devices, "portaudio", lambda: library)
        return library

    return plug


@pytest.mark.parametrize(
    ("profile", "card"),
    [
        ("usb", SPEAKERPHONE),
        ("aiy-voice-hat", AIY),
        *(("respeaker-2mic", card) for card in RESPEAKERS),
        ("usb", HDMI),
    ],
)
def test_a_profiles_card_is_opened_by_name_as_it_likes_and_the_sound_is_resampled(plugged_in, profile, card):
    library = plugged_in(HDMI, card)
    system = SoundSystem({"input": "", "output": ""}, PROFILES[profile].sound_card)
    PortAudioSpeaker(system).play([tone(1, rate=22_050)], lambda: False)
    device = system.device("input")
    assert (device.name, device.rate, device.channels) == card
    assert (sum(map(len, library.written)), library.written[0].shape[1]) == card[1:]


def test_a_named_card_is_missed_while_it_is_out_and_found_again_in_another_place(plugged_in):
    library = plugged_in(HDMI, SPEAKERPHONE)
    speaker = PortAudioSpeaker(SoundSystem({"input": "", "output": "anker"}))
    speaker.play([tone(1)], lambda: False)
    library.cards = [HDMI]
    with pytest.raises(HardwareError, match=r"sound\.speaker"):
        speaker.play([tone(1)], lambda: False)
    library.cards = [HDMI, AIY, SPEAKERPHONE]
    speaker.play([tone(1)], lambda: False)
    assert sum(map(len, library.written)) == 2 * 16_000


def test_the_default_stands_in_for_the_boards_card_only_until_it_is_back(plugged_in):
    library, system = plugged_in(HDMI, SPEAKERPHONE), SoundSystem({"input": "", "output": ""}, "usb")
    used = []
    for library.cards in ([HDMI, SPEAKERPHONE], [HDMI], [HDMI, SPEAKERPHONE]):
        PortAudioSpeaker(system).play([tone(0.1)], lambda: False)
        used.append(system.device("output").name)
    assert used == [SPEAKERPHONE[0], HDMI[0], SPEAKERPHONE[0]]
