import re
from pathlib import Path

import pytest

import daystone
from daystone.base.errors import BadInputError
from daystone.diary.entry import Utterance
from tests.fakes import at

SOURCE = Path(daystone.__file__).parent
CHANGES = re.compile(
    r"entries\.(add|correct|rewrite|reread|move|set_tags|set_audience)\(|trash\.(put|restore|erase)\b"
    r"|(facts|turns)\.erase\(|(INTO|DELETE FROM) entries\b|UPDATE entries SET (text|audience|trashed|tags)\b"
)


def test_nothing_but_the_scribe_changes_an_entrys_words_or_who_may_have_them():
    changing = {path.stem for path in SOURCE.rglob("*.py") if CHANGES.search(path.read_text())}
    # Besides the tables' own modules, a trigger hides an entry's afterthoughts along with it.
    assert changing == {"scribe", "entries", "trash", "format_3"}


def test_a_correction_brings_its_own_language_and_tags_and_leaves_the_owners(diary):
    entry = diary.scribe.add(Utterance("A seed swap, tag it garden", "en", at()))
    diary.scribe.set_tags(entry, [*entry.marks.tags, "spring"])
    corrected = diary.scribe.correct(entry, "做个换书的小程序，标签是副业")
    assert (corrected.language, corrected.marks.tags) == ("zh", ("spring", "副业"))


def test_an_old_request_for_secrecy_does_not_overrule_the_owner_at_each_correction(diary):
    entry = diary.scribe.add(Utterance("Bought a ring. Keep that secret.", "en", at()))
    diary.scribe.set_audience(entry, "family")
    corrected = diary.scribe.correct(entry, "Bought a gold ring. Keep that secret.")
    assert (entry.audience, corrected.audience) == ("secret", "family")


def test_an_erased_entry_cannot_be_corrected_back_to_life(diary):
    entry = diary.scribe.add(Utterance("Bought a ring.", "en", at()))
    diary.scribe.trash(entry, at())
    diary.scribe.empty_trash()
    with pytest.raises(BadInputError, match="erased"):
        diary.scribe.correct(entry, "Bought a gold ring.")
