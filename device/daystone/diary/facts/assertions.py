"""Whether one fact is plainly a new value of another. In doubt, both stand."""

from dataclasses import dataclass

from daystone.text.folding import fold
from daystone.text.language import Language
from daystone.text.request_files import Templates
from daystone.text.words import words_of


@dataclass(frozen=True)
class Assertion:
    # In order, and without those that only deny it or say that it has changed.
    words: tuple[str, ...]
    # What it gives a value for, such as a locker's code. Empty if it gives none.
    attribute: tuple[str, ...]
    # No other value can hold beside this one.
    is_exclusive: bool
    is_addition: bool
    # It says something of the attribute, and gives no value: "the password is on the fridge".
    is_remark: bool

    @classmethod
    def of(cls, text: str, language: Language) -> "Assertion":
        phrases, folded = language.assistant.facts, fold(text)
        plain = language.about.space.join(phrases.denials.sub(" ", phrases.changes.sub(" ", folded)).split())
        single = _attribute(phrases.single_valued, plain)
        attribute = "" if phrases.denials.search(folded) else single or _attribute(phrases.changeable, plain)
        is_single = bool(single) and not phrases.one_of_several.search(single)
        return cls(
            _stems(plain, language),
            _stems(attribute, language),
            is_single or bool(phrases.changes.search(folded)),
            bool(phrases.additions.search(plain.replace(attribute, ""))),
            bool(single and phrases.remarks.search(plain)),
        )

    def replaces(self, old: "Assertion") -> bool:
        are_values = not self.is_remark and not old.is_remark
        return self.words == old.words or (self.is_exclusive and are_values and self.may_replace(old))

    def may_replace(self, old: "Assertion") -> bool:
        return bool(self.attribute) and self.attribute == old.attribute and not self.is_addition


def _attribute(templates: Templates, text: str) -> str:
    return next((found["about"] for pattern in templates if (found := pattern.match(text))), "")


def _stems(text: str, language: Language) -> tuple[str, ...]:
    bare = language.about.space.join(language.assistant.facts.fillers.sub(" ", text).split())
    return tuple(word.stem for word in words_of(bare))
