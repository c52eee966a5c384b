"""The shapes of the files that requests, offers, the assistant and the stand-in take their words from."""

import re
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from daystone.text.locale_files import Patterns


class Templates:
    """Regular expressions with named groups, each compiled alone so that they can share their names."""

    def __init__(self, patterns: list[str]) -> None:
        self._written = patterns

    def __iter__(self) -> Iterator[re.Pattern[str]]:
        return iter(self._patterns)

    def fits(self, text: str) -> bool:
        return any(pattern.fullmatch(text) for pattern in self._patterns)

    def slots(self, text: str) -> Iterator[dict[str, str]]:
        """For each that matches the whole text, what its groups hold."""
        for pattern in self._patterns:
            if found := pattern.fullmatch(text):
                yield {name: held.strip() for name, held in found.groupdict().items() if held}

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(pattern) for pattern in self._written]


class SkillFile(Struct, forbid_unknown_fields=True):
    """A file in skills/, which has the name of the module that it serves."""

    # By the skill's name.
    wordings: dict[str, Templates] = {}
    replies: dict[str, str] = {}


class CleanUpWords(Struct, forbid_unknown_fields=True):
    excepting: Patterns
    joiners: Patterns
    padding: Patterns
    kinds: dict[str, Patterns]


class ResurfacingWords(Struct, forbid_unknown_fields=True):
    """resurfacing.toml"""

    fretting: Patterns
    ordeals: Patterns
    went_well: Patterns
    sides: dict[str, Patterns]
    tiers: dict[str, Patterns]
    clean_up: CleanUpWords


class Planning(Struct, forbid_unknown_fields=True):
    joints: Patterns
    addressing: Patterns
    referring: Patterns
    pointing: Patterns
    instructions: str
    examples: list[tuple[str, str]]


class FactWords(Struct, forbid_unknown_fields=True):
    changes: Patterns
    denials: Patterns
    additions: Patterns
    fillers: Patterns
    single_valued: Templates
    remarks: Patterns
    changeable: Templates
    one_of_several: Patterns


class Assistant(Struct, forbid_unknown_fields=True):
    """assistant.toml"""

    tagging: Templates
    tag_joiners: Patterns
    ideas: Templates
    empty_note: Patterns
    facts: FactWords
    reminder_word: Patterns
    reminder_padding: Patterns
    rings: dict[str, Patterns]
    parts_of_day: dict[str, str]
    pointing: Patterns
    skipping: Patterns
    occasions: dict[str, Patterns]
    planning: Planning


class StandInWords(Struct, forbid_unknown_fields=True):
    """stand-in.toml"""

    as_the_owner_would: list[tuple[str, str]]
    hello: Patterns
    identity: Patterns
    profile: dict[str, Patterns]
    replies: dict[str, str]
