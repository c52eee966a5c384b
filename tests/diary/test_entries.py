from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.base.errors import BadInputError, ModelMissingError
from daystone.base.moment import Moment
from daystone.diary.entries import LONGEST_ENTRY
from daystone.diary.entry import Scope, Utterance
from daystone.search.question import Question
from daystone.search.vectors import passages
from daystone.text.language import languages
from daystone.whole_diary import Diary
from tests.fakes import FakeEmbedder, at

EVERYTHING = Scope.on_screen()


def hits(diary, text, scope=EVERYTHING, limit=10):
    return diary.search.hits(Question.parse(text, languages()["en"], at().diary_day), scope, limit)


@settings(max_examples=60)
@given(st.text(st.characters(codec="utf-8"), min_size=1).filter(str.strip))
def test_any_text_comes_back_as_it_was_and_can_be_a_query(diary, text):
    entry = diary.entries.add(Utterance(text, "en", at()))
    diary.search.vectors.embed_some()
    assert diary.entries.by_id(entry.id, EVERYTHING).text == text
    assert len(hits(diary, text)) <= 10


@pytest.mark.parametrize(
    "query", ['words: "lake', "lake AND NOT (", "lake* NEAR/2 ^", "lake'; DROP TABLE entries; --"]
)
def test_a_query_is_only_ever_words(owner, query):
    lake = owner.wrote("2026-01-01", "Walked round the lake.")
    owner.wrote("2026-01-02", "Cleaned the oven.")
    assert hits(owner.diary, query)[0] == lake


@pytest.mark.parametrize(
    "text", [" \n", "a" * (LONGEST_ENTRY + 1), "bad \udcff byte"], ids=["empty", "long", "bytes"]
)
def test_text_that_cannot_be_an_entry_is_refused(diary, text):
    with pytest.raises(BadInputError):
        diary.entries.add(Utterance(text, "en", at()))


def test_only_a_back_dated_entry_keeps_its_calendar_date(owner):
    assert owner.wrote("2026-03-02T01:00", "Late.").day == date(2026, 3, 1)
    assert owner.wrote("2026-03-02T01:00", "Late.", back_dated=True).day == date(2026, 3, 2)


def test_entries_are_listed_in_time_across_pages_and_centuries(diary):
    times = ["2026-01-01", "1660-02-29", *["1999-01-01"] * 600]
    with diary.transaction():
        added = [diary.entries.add(Utterance("A day.", "en", at(time))) for time in times]
    assert list(diary.entries.oldest_first(EVERYTHING)) == [*added[1:], added[0]]


def test_a_long_entry_is_embedded_to_its_end(owner):
    text = "The same dull morning went by. " * 80 + "word " * 300 + "and then a kingfisher."
    spans = passages(text, FakeEmbedder())
    assert "".join(text[slice(*span)] for span in spans).replace(" ", "") == text.replace(" ", "")
    assert max(FakeEmbedder().count_tokens(text[slice(*span)]) for span in spans) <= 128
    long, other = owner.wrote("2026-01-01", text + " Kingfisher!" * 90), owner.wrote("2026-01-02", "A heron.")
    cosines = dict(owner.diary.search.vectors.similarities("kingfisher"))
    assert cosines[long.seq] > 0.5 > cosines[other.seq]


def test_without_an_embedder_keywords_find_entries_and_vectors_follow_later(vault):
    bare = Diary(vault, None)
    entry = bare.entries.add(Utterance("Saw a kingfisher.", "en", at()))
    with pytest.raises(ModelMissingError):
        bare.search.vectors.embed_some()
    assert hits(bare, "kingfisher") == [entry]
    assert Diary(vault, FakeEmbedder()).search.vectors.embed_some() == 1


def test_vectors_of_another_embedder_are_never_compared_and_are_made_again(owner, vault):
    owner.wrote("2026-01-01", "Saw a kingfisher.")
    changed = Diary(vault, FakeEmbedder("another"))
    assert changed.search.vectors.similarities("kingfisher") == []
    assert changed.search.vectors.embed_some() == 1
    assert len(changed.search.vectors.similarities("kingfisher")) == 1


def test_the_named_days_and_the_audience_are_applied_before_the_top_few(owner):
    for day in range(1, 29):
        owner.wrote(f"2026-02-{day:02}", "Guitar, guitar and more guitar.")
        owner.wrote(f"2026-06-{day:02}", "Guitar, guitar and more guitar.", audience="secret")
    june = owner.wrote("2026-06-15T09:00", "Among many other errands in town I had my guitar restrung.")
    assert hits(owner.diary, "guitar in June", Scope.spoken(at()), limit=1) == [june]


def test_later_entries_are_hidden_as_of_then_unless_the_clock_is_in_doubt(owner):
    entry = owner.wrote("2026-06-01", "Saw a kingfisher.")
    then = at("2026-05-01")
    assert hits(owner.diary, "kingfisher", Scope.spoken(then)) == []
    assert hits(
        owner.diary, "kingfisher", Scope.spoken(Moment(then.time, then.zone, clock_trusted=False))
    ) == [entry]
