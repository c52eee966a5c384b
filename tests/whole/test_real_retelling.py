import pytest

from daystone.base.cancellation import never
from daystone.diary.entry import Quote
from daystone.search.retelling import Reteller
from tests.benchmarks.retelling import has_only_its_words
from tests.search.test_retelling import DAY

pytestmark = pytest.mark.real


def test_the_real_model_shortens_a_long_day_and_adds_no_word(owner, engines):
    owner.language_models.update(engines.language_models)
    entries = [owner.wrote(f"2026-12-30T{hour:02}:00", text) for hour, text in enumerate(DAY, start=8)]
    reteller = Reteller(engines.language_models)
    drafts = [reteller.draft(Quote.whole(entry), None, 120, never) for entry in entries]
    passed = [draft for draft in drafts if draft.grounded]
    assert passed
    assert all(has_only_its_words(draft.sentence, draft.source.text) for draft in passed)
    assert "in brief" in owner.says("What did I do yesterday?").text
