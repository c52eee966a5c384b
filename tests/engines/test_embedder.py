import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from daystone.base.errors import ModelMissingError
from daystone.engines.embedder import SentenceEmbedder, load_tokeniser

TEXTS = [
    f"{'We walked a long way. ' * (number * 7 % 5)}Then I bought {number} pears." for number in range(20)
]


@pytest.fixture(scope="module")
def embedder(real_models):
    return SentenceEmbedder(real_models.require("embedder"))


def identity_of(folder, weights):
    folder.mkdir()
    (folder / "model.bin").write_bytes(weights)
    return SentenceEmbedder(folder).identity


def test_identity_follows_the_weights_and_not_their_place(tmp_path):
    original = identity_of(tmp_path / "original", b"a" * 500_000)
    assert identity_of(tmp_path / "copy", b"a" * 500_000) == original
    assert identity_of(tmp_path / "retrained", b"a" * 400_000 + b"b" * 100_000) != original


@pytest.mark.parametrize(
    "use", [lambda e: e.identity, lambda e: e.embed(["a"]), lambda e: e.count_tokens("a")]
)
def test_an_absent_model_is_reported_on_first_use(tmp_path, use):
    embedder = SentenceEmbedder(tmp_path / "absent")
    with pytest.raises(ModelMissingError, match="daystone models fetch"):
        use(embedder)


@pytest.mark.real
@pytest.mark.parametrize("name", ["model.bin", "sentencepiece.bpe.model", "vocabulary.json", "config.json"])
def test_a_truncated_file_is_reported(real_models, tmp_path, name):
    folder = shutil.copytree(real_models.require("embedder"), tmp_path / "model", copy_function=os.symlink)
    start = (folder / name).read_bytes()[:100]
    (folder / name).unlink()
    (folder / name).write_bytes(start)
    with pytest.raises(ModelMissingError, match="cannot be loaded"):
        SentenceEmbedder(folder).embed(["a walk"])


@pytest.mark.real
def test_meaning_carries_across_languages(embedder):
    dentist, in_mandarin, cat = embedder.embed(
        ["I went to the dentist.", "我去看牙医了。", "The cat is asleep."]
    )
    assert dentist @ in_mandarin > 0.8
    assert dentist @ cat < 0.3


@pytest.mark.real
def test_batching_keeps_the_order_and_ignores_padding(embedder):
    together = embedder.embed(TEXTS)
    alone = np.concatenate([embedder.embed([text]) for text in TEXTS])
    assert list((together @ alone.T).argmax(axis=1)) == list(range(len(TEXTS)))
    assert (together * alone).sum(axis=1).min() > 0.995


@pytest.mark.real
def test_any_text_gives_a_unit_row(embedder):
    vectors = embedder.embed(["", " ", "\0", "🙂", "\udc80", "long " * 5000])
    assert (vectors.shape, vectors.dtype) == ((6, 384), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert embedder.embed([]).shape == (0, 384)


@pytest.mark.real
def test_the_count_says_whether_a_text_is_read_to_its_end(embedder):
    fits = " ".join(["cat"] * 126)
    assert embedder.count_tokens(fits) == embedder.max_tokens
    assert embedder.count_tokens(f"{fits} dog") == embedder.max_tokens + 1
    np.testing.assert_array_equal(embedder.embed([fits]), embedder.embed([f"{fits} dog"]))


@pytest.mark.real
def test_threads_can_share_an_embedder_from_its_first_use(real_models, embedder):
    fresh = SentenceEmbedder(real_models.require("embedder"))
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(lambda text: fresh.embed([text]), TEXTS[:8]))
    np.testing.assert_array_equal(shared, [embedder.embed([text]) for text in TEXTS[:8]])


@pytest.mark.real
def test_either_tokenizer_file_gives_the_same_ids(real_models, tmp_path):
    folder = real_models.require("embedder")
    (tmp_path / "tokenizer.json").symlink_to(folder / "tokenizer.json")
    text = "Swam at 7:30, café after.\n和妈妈包饺子。🥟 𠀀"
    assert load_tokeniser(folder)(text) == load_tokeniser(tmp_path)(text)
