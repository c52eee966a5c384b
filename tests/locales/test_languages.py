import tomllib
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.conversation.skills import skills
from daystone.text.folding import fold
from daystone.text.language import language_of, languages
from daystone.text.sentences import LONGEST_SENTENCE_SECONDS, seconds_to_say, sentences
from daystone.text.words import words_of

LOCALES = Path(str(files("daystone.locales")))
ENGLISH, MANDARIN = languages()["en"], languages()["zh"]
MIXED_TEXT = st.text(
    st.sampled_from([*"ab I.,;!?\n\"'3今天好。，！”"]) | st.characters(codec="utf-8"), max_size=200
)


def shape(language):
    fields = {
        name: {field for _, field, _, _ in Formatter().parse(text) if field}
        for name, text in language.replies.items()
    }
    return (
        fields,
        set(language.wordings),
        set(language.page),
        list(language.phrases.kinds),
        list(language.phrases.periods),
    )


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_every_language_has_every_reply_and_every_command(language):
    assert shape(language) == shape(ENGLISH)
    assert ENGLISH.stand_in.replies.keys() <= language.stand_in.replies.keys()
    parsed = {name for name, skill in skills().items() if skill.recognises}
    assert {*language.wordings, *parsed, "entry", "question"} == set(skills())


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_a_skills_file_has_the_wordings_of_its_own_module_and_no_reply_is_given_twice(language):
    folder = LOCALES / language.code
    own = {path.stem: tomllib.loads(path.read_text()) for path in folder.glob("skills/*.toml")}
    for module, file in own.items():
        if wordings := file.get("wordings"):
            declared = import_module(f"daystone.conversation.skills.{module}").SKILLS
            assert set(wordings) <= {skill.name for skill in declared}
    shared = [tomllib.loads(path.read_text()) for path in folder.glob("replies/*.toml")]
    assert sum(map(len, [*shared, *(it.get("replies", {}) for it in own.values())])) == len(language.replies)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("今天和Priya开了个meeting", MANDARIN),
        ("When did I last see 老王?", ENGLISH),
        ("OK吗", ENGLISH),
        ("2026", ENGLISH),
    ],
)
def test_mixed_text_is_in_the_language_of_most_of_it(text, language):
    assert language_of(text, ENGLISH) is language


def test_words_are_cut_and_stemmed_in_each_script():
    stems = [word.stem for word in words_of(fold("和媽媽swam, didn't烤过Café"))]
    assert stems == ["和", "妈妈", "swim", "do", "not", "烤", "过", "café"]


def test_sentences_end_at_stops_but_not_at_titles_or_decimals():
    text = 'Mr. Chen ran 3.5 km. "Really?" I said.\n好累。真的！'
    assert [text[slice(*span)] for span in sentences(text)] == [
        "Mr. Chen ran 3.5 km.",
        '"Really?"',
        "I said.",
        "好累。",
        "真的！",
    ]


@given(MIXED_TEXT, st.integers(1, 8))
def test_sentences_lose_no_letter_and_none_is_too_long_to_say(text, times):
    text *= times
    said = [text[slice(*span)] for span in sentences(text)]
    assert [*filter(str.isalnum, "".join(said))] == [*filter(str.isalnum, text)]
    assert all(seconds_to_say(sentence) <= LONGEST_SENTENCE_SECONDS for sentence in said)
