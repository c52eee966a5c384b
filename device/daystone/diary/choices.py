"""What the owner has switched on and off. It is stored in the database, since whom to call is private too."""

from datetime import time
from typing import Annotated, Literal, TypeAlias, get_args

import msgspec
from msgspec import Meta, Struct

from daystone.base.errors import BadInputError
from daystone.vault.bookkeeping import Bookkeeping
from daystone.vault.database import Database

Level: TypeAlias = Literal["silent", "quiet", "normal", "talkative"]
LEVELS: tuple[Level, ...] = get_args(Level)

_KEY = "choices"
_Clock = Annotated[str, Meta(pattern=r"\A([01]?\d|2[0-3]):[0-5]\d\Z")]
_SWITCHES = {"on": "true", "yes": "true", "off": "false", "no": "false"}


class Chosen(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    people: bool = True
    moods: bool = True
    topics: bool = True
    language_model: bool = True
    learn_names: bool = True
    fitting_replies: bool = True
    patterns: bool = True
    anniversaries: bool = True
    weekly_recap: bool = True
    comfort: bool = True
    worries: bool = True
    fading: bool = True
    morning_brief: bool = True
    day_pages: bool = True
    portraits: bool = True
    care: bool = True
    offers: Level = "normal"
    quiet_from: _Clock = "22:00"
    quiet_until: _Clock = "07:00"
    # Whom words of self-harm are pointed to.
    helpline: Annotated[str, Meta(max_length=200)] = ""

    def is_quiet_at(self, clock: time) -> bool:
        start, end = (time.fromisoformat(each.zfill(5)) for each in (self.quiet_from, self.quiet_until))
        return start <= clock < end if start <= end else not end <= clock < start

    def by_name(self) -> dict[str, bool | str]:
        named: dict[str, bool | str] = msgspec.to_builtins(self)
        return named


class Choices:
    def __init__(self, database: Database) -> None:
        self._bookkeeping = Bookkeeping(database)

    def get(self) -> Chosen:
        return msgspec.json.decode(self._bookkeeping.get(_KEY) or "{}", type=Chosen)

    def change(self, changes: dict[str, str]) -> Chosen:
        """By name, with each value as it would be typed."""
        values = self.get().by_name()
        for name, typed in changes.items():
            if name not in values:
                raise BadInputError(f"There is no such choice. There are: {', '.join(values)}.")
            word = typed.strip() if name == "helpline" else typed.strip().lower()
            values[name] = _SWITCHES.get(word, word) if isinstance(values[name], bool) else word
            try:
                msgspec.convert(values, Chosen, strict=False)
            except msgspec.ValidationError:
                raise BadInputError(f"`{name}` must be {_wanted(name)}.") from None
        chosen = msgspec.convert(values, Chosen, strict=False)
        self._bookkeeping.put(_KEY, msgspec.json.encode(chosen).decode())
        return chosen


def _wanted(name: str) -> str:
    if name.startswith("quiet"):
        return "a time such as 22:00"
    return {"offers": " or ".join(LEVELS), "helpline": "up to 200 characters"}.get(name, "on or off")
