"""The states of the button loop, and how long each may last without anything happening.

| State        | Press        | Release           | Also                      | Time runs out        |
| ------------ | ------------ | ----------------- | ------------------------- | -------------------- |
| IDLE         | LISTENING    |                   |                           | the light is renewed |
| LISTENING    | THINKING     | a hold: THINKING  | limit, silence: THINKING  | no sound: THINKING   |
| THINKING     | LISTENING    |                   | first word: SPEAKING      | IDLE, with trouble   |
| SPEAKING     | INTERRUPTING |                   | end: IDLE, or AWAITING    | IDLE, with trouble   |
| INTERRUPTING |              | a tap: IDLE       |                           | a hold: LISTENING    |
| AWAITING     | LISTENING    |                   | a pause: THINKING         | no sound: THINKING   |
"""

from dataclasses import dataclass
from enum import Enum, auto

from daystone.hardware.light import Signal


class State(Enum):
    IDLE = auto()
    LISTENING = auto()
    THINKING = auto()
    SPEAKING = auto()
    # Speech has been cut short, and it is not yet known whether by a tap or by a hold.
    INTERRUPTING = auto()
    # Daystone has asked something, and listens without a press.
    AWAITING = auto()


SIGNALS: dict[State, Signal] = {
    State.LISTENING: "listening",
    State.THINKING: "thinking",
    State.SPEAKING: "off",
    State.INTERRUPTING: "listening",
    State.AWAITING: "listening",
}


@dataclass(frozen=True)
class Limits:
    """In seconds."""

    # A longer press is a hold, and its release ends the recording.
    hold: float = 0.6
    recording: float = 30 * 60
    forgotten: float = 60
    dead_microphone: float = 5
    thinking: float = 180
    between_sounds: float = 90
    idle: float = 2
    answer_begins: float = 5
    answer_pause: float = 0.9
    answer_ends: float = 20
    # While a reminder is due, this much silence after a tap ends the recording.
    chime_answered: float = 3

    def of(self, state: State) -> float:
        return {
            State.IDLE: self.idle,
            State.LISTENING: self.dead_microphone,
            State.THINKING: self.thinking,
            State.SPEAKING: self.between_sounds,
            State.INTERRUPTING: self.hold,
            State.AWAITING: self.dead_microphone,
        }[state]
