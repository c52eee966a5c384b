from itertools import count

import pytest

from daystone.base.cancellation import Interrupted
from daystone.engines.embedder import SentenceEmbedder
from daystone.insight.mood_direction import MoodDirection, sentiment_of
from daystone.search.vectors import _as_int8
from tests.fakes import FakeEmbedder


class CountingEmbedder(FakeEmbedder):
    def __init__(self):
        super().__init__()
        self.texts = []

    def embed(self, texts):
        self.texts += texts
        return super().embed(texts)


def test_an_embedder_that_only_counts_words_has_no_direction():
    direction = MoodDirection(FakeEmbedder()).direction(lambda: False)
    assert direction == b""
    assert sentiment_of(direction, [bytes(384)]) is None


def test_an_interrupted_fit_goes_on_from_where_it_stopped():
    embedder, checks = CountingEmbedder(), count()
    fit = MoodDirection(embedder)
    with pytest.raises(Interrupted):
        fit.direction(lambda: next(checks) == 3)
    assert 0 < len(embedder.texts) < 50
    fit.direction(lambda: False)
    assert len(embedder.texts) == len(set(embedder.texts))


@pytest.mark.real
def test_entries_with_no_feeling_word_get_the_right_sentiment(real_models):
    embedder = SentenceEmbedder(real_models.require("embedder"))
    direction = MoodDirection(embedder).direction(lambda: False)
    texts = [
        "My friends threw a party for me and we danced all night.",
        "女儿考上大学了，全家一起庆祝。",
        "He walked out and won't answer my calls.",
        "项目被砍了，半年白干。",
        "The bins go out on Thursday.",
        "明天上午去银行办卡。",
    ]
    vectors = [_as_int8(vector) for vector in embedder.embed(texts)]
    sentiments = [sentiment_of(direction, [vector]) for vector in vectors]
    assert [(each > 0.3) - (each < -0.3) for each in sentiments] == [1, 1, -1, -1, 0, 0]
    assert sentiment_of(direction, [vectors[0], vectors[4]]) > sentiments[0] / 2
    assert sentiment_of(direction, []) is None
    assert sentiment_of(direction, [bytes(10)]) is None
