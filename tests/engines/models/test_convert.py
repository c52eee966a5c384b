"""Conversions of tiny made-up checkpoints, and the converted real models in the stock libraries."""

import json

import ctranslate2
import numpy as np
import pytest
import safetensors.numpy
import soxr
from faster_whisper import WhisperModel
from piper import PiperVoice
from tokenizers import Tokenizer, models

from daystone.engines.models.catalogue import Catalogue
from daystone.engines.models.convert import checkpoint
from daystone.engines.models.fetch import fetch_missing
from daystone.engines.models.store import ModelStore

WIDTH = 16
WORDS = ["<unk>", "", "river", "sister"]
CONFIG = {"num_hidden_layers": 1, "num_attention_heads": 2, "layer_norm_eps": 1e-12, "vocab_size": 5}


def tiny_bert():
    random = np.random.default_rng(0)
    layer = "encoder.layer.0"
    tables = {"word": CONFIG["vocab_size"], "position": 8, "token_type": 2}
    linears = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()}
    for name in [*linears, "intermediate.dense", "output.dense"]:
        shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": (WIDTH,)}
    for name in ["embeddings", f"{layer}.attention.output", f"{layer}.output"]:
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    return {name: random.normal(0, 0.5, shape).astype(np.float32) for name, shape in shapes.items()}


def one_token_through(weights, token):
    """BERT written out for a single token, which attends only to itself."""

    def linear(name, x):
        return weights[f"encoder.layer.0.{name}.weight"] @ x + weights[f"encoder.layer.0.{name}.bias"]

    def norm(name, x):
        standard = (x - x.mean()) / x.std()
        return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": token, "position": 0, "token_type": 0}
    x = norm("embeddings", sum(weights[f"embeddings.{n}_embeddings.weight"][row] for n, row in rows.items()))
    attended = linear("attention.output.dense", linear("attention.self.value", x))
    x = norm("encoder.layer.0.attention.output", x + attended)
    inner = linear("intermediate.dense", x)
    gelu = inner * (1 + np.tanh(0.7979 * (inner + 0.044715 * inner**3))) / 2
    x = norm("encoder.layer.0.output", x + linear("output.dense", gelu))
    return x / np.linalg.norm(x)


@pytest.fixture
def converted(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint, "ROWS_AT_ONCE", 3)
    tokenizer = Tokenizer(models.WordLevel({word: row for row, word in enumerate(WORDS)}, "<unk>"))
    files = {
        "config.json": json.dumps(CONFIG).encode(),
        "tokenizer.json": tokenizer.to_str().encode(),
        "model.safetensors": safetensors.numpy.save(tiny_bert()),
    }
    model = hub.publish("tiny", "ctranslate2", files, conversion="bert")
    store = ModelStore(tmp_path, "tiny", catalogue=Catalogue({"tiny": {"embedder": "tiny"}}, (model,)))
    assert fetch_missing(store, print, pytest.fail) == {}
    return store


def test_a_converted_model_computes_what_its_checkpoint_does(converted):
    encoder = ctranslate2.Encoder(str(converted.require("embedder")), compute_type="float32")
    states = np.asarray(encoder.forward_batch([["river"], ["sister"]]).last_hidden_state)[:, 0]
    expected = [one_token_through(tiny_bert(), token) for token in (2, 3)]
    np.testing.assert_allclose(states / np.linalg.norm(states, axis=1, keepdims=True), expected, atol=0.01)


def test_the_checkpoint_is_removed_after_conversion(converted):
    assert list(converted.folder.rglob("*.safetensors")) == []


def test_the_vocabulary_keeps_its_empty_token_and_covers_every_row(converted):
    vocabulary = json.loads((converted.require("embedder") / "vocabulary.json").read_text())
    assert vocabulary == [*WORDS, "<unused4>"]


def test_a_failed_conversion_is_reported_and_the_others_go_on(hub, tmp_path):
    broken = hub.publish("broken", "ctranslate2", {"config.json": b"{"}, conversion="bert")
    writer = hub.publish("writer", "gguf", {"writer.gguf": b"GGUF"})
    catalogue = Catalogue({"tiny": {"embedder": "broken", "language-model": "writer"}}, (broken, writer))
    store = ModelStore(tmp_path, "tiny", catalogue=catalogue)
    assert "conversion failed" in str(fetch_missing(store, print, pytest.fail)["embedder"])
    assert [status.present for status in store.listing()] == [False, True]


@pytest.mark.real
def test_stock_faster_whisper_hears_what_stock_piper_says(real_models):
    voice = PiperVoice.load(real_models.require("voice-en"))
    chunks = list(voice.synthesize("Today I walked to the river with my sister."))
    speech = np.concatenate([chunk.audio_float_array for chunk in chunks])
    recogniser = WhisperModel(str(real_models.require("quick-recogniser")))
    segments, info = recogniser.transcribe(soxr.resample(speech, chunks[0].sample_rate, 16_000))
    assert "river with my sister" in "".join(segment.text for segment in segments).lower()
    assert info.language == "en"
    assert "zh" in recogniser.supported_languages
