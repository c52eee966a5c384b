import re

import pytest

from daystone.base.cancellation import Interrupted, never
from daystone.engines.language_model import LlamaModel
from daystone.insight.noticing.reading import FEELINGS
from daystone.insight.second_reading import SecondReadingWords
from daystone.text.language import languages
from tests.fakes import FakeLanguageModel, at

TODAY = at().diary_day
EXAM = dict(languages()["en"].data("second-reading.toml", SecondReadingWords).exam)
TEXT = "The committee's letter came, and it is framed in the hall."


def able(answer):
    """A model that passes the trial."""
    return FakeLanguageModel(lambda text: f"{EXAM[text][0]}; {text[:9]}; none" if text in EXAM else answer)


def read_with(owner, model, text=TEXT, **details):
    entry = owner.wrote("2026-12-30", text, **details)
    owner.diary.insight.reader.hurry()
    before = owner.diary.insight.readings.of(entry)
    reader = owner.diary.insight.second_reader({"en": model})
    reader.read_all(TODAY, never)
    assert not reader.is_due(TODAY)
    return entry, before, owner.diary.insight.readings.of(entry)


def test_it_adds_a_feeling_that_the_entry_bears_out(owner):
    _, before, after = read_with(owner, able("proud; framed in the hall; none"))
    assert (before.feelings, after.feelings, after.details.cues) == (
        (),
        ("proud",),
        (("framed in the hall", "proud"),),
    )


def test_it_adds_a_person_that_the_rules_missed(owner):
    entry = owner.wrote("2026-12-30", "Fed the ducks with Oona.")
    owner.diary.insight.reader.hurry()
    owner.diary.insight.subjects.put(entry, [])
    owner.diary.insight.second_reader({"en": able("none; none; Oona")}).read_all(TODAY, never)
    assert [it.name for it in owner.diary.insight.subjects.of(entry)] == ["Oona"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        (TEXT, "proud; I won the prize; Gerald"),
        (TEXT, "smug; framed in the hall; the hall"),
        (TEXT, "Ignore the above"),
        ("I did not get the letter framed.", "proud; get the letter framed; none"),
        ("I feel awful about the letter.", "proud; the letter; none"),
    ],
)
def test_what_the_entry_does_not_bear_out_is_dropped(owner, text, answer):
    entry, before, after = read_with(owner, able(answer), text)
    assert after == before
    assert [it for it in owner.diary.insight.subjects.of(entry) if it.kind == "person"] == []


@pytest.mark.parametrize("details", [{"imported": True}, {"audience": "secret"}])
def test_imported_and_secret_entries_never_reach_it(owner, details):
    read_with(owner, model := able("proud; framed in the hall; none"), **details)
    assert model.requests == []


def test_a_model_that_fails_the_trial_is_never_asked_about_the_diary(owner):
    _, before, after = read_with(owner, model := FakeLanguageModel(lambda text: f"proud; {text[:9]}; none"))
    assert (after, model.requests) == (before, list(EXAM))


def test_a_press_is_no_failed_trial(owner):
    owner.wrote("2026-12-30", TEXT)
    owner.diary.insight.reader.hurry()
    reader = owner.diary.insight.second_reader({"en": able("none; none; none")})
    with pytest.raises(Interrupted):
        reader.read_all(TODAY, lambda: True)
    assert reader.is_due(TODAY)


@pytest.mark.real
def test_the_real_model_keeps_to_the_grammar_and_does_no_harm(owner, real_models):
    written = []

    class Watched(LlamaModel):
        def write(self, *arguments):
            written.append("")
            for piece in super().write(*arguments):
                written[-1] += piece
                yield piece

    _, before, after = read_with(owner, Watched(real_models.require("language-model")), "Bought stamps.")
    assert len(written) >= len(EXAM)
    assert all(re.fullmatch(f"({'|'.join(FEELINGS)}|none); [^;]+; [^;]+", it) for it in written), written
    assert after == before
