import subprocess
import sys

import pytest
from msgspec.structs import replace

from daystone.base.errors import BadInputError, ModelMissingError
from daystone.engines.models import integrity
from daystone.engines.models.catalogue import ROLES, Catalogue
from daystone.engines.models.fetch import fetch_missing
from daystone.engines.models.install_record import write_record
from daystone.engines.models.store import ModelStore

RECOGNISER = dict.fromkeys(["model.bin", "config.json", "tokenizer.json", "vocabulary.txt"], b"content")
VOICE = {"mine.onnx": b"weights", "mine.onnx.json": b"{}"}


def store_with(tmp_path, role, files, given):
    folder = tmp_path / "own"
    folder.mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return ModelStore(tmp_path / "models", "demo", {role: folder / given})


def test_an_empty_folder_lists_everything_as_absent_and_is_not_created(tmp_path):
    store = ModelStore(tmp_path / "models", "pi")
    assert [(status.role, status.present) for status in store.listing()] == [(role, False) for role in ROLES]
    assert store.find("embedder") is None
    with pytest.raises(ModelMissingError, match="daystone models fetch"):
        store.require("embedder")
    assert not store.folder.exists()


def test_a_role_outside_the_set_has_no_status(tmp_path):
    store = ModelStore(tmp_path, "demo")
    assert store.status("voice-zh") is None
    with pytest.raises(ModelMissingError, match="demo has no voice-zh"):
        store.require("voice-zh")


def test_only_the_demo_language_model_is_limited_to_english(tmp_path):
    assert ModelStore(tmp_path, "demo").status("language-model").languages == ("en",)
    assert ModelStore(tmp_path, "pi").status("language-model").languages == ()


def test_unknown_names_are_bad_input(tmp_path):
    with pytest.raises(BadInputError, match="demo, pi, nas"):
        ModelStore(tmp_path, "laptop")
    with pytest.raises(BadInputError, match="'voice-fr' is not a model role"):
        ModelStore(tmp_path, "pi", {"voice-fr": tmp_path})


@pytest.mark.parametrize(
    ("role", "files", "given", "opened"),
    [
        ("quick-recogniser", RECOGNISER, "", ""),
        ("careful-recogniser", RECOGNISER, "model.bin", ""),
        ("language-model", {"mine.gguf": b"GGUF..."}, "mine.gguf", "mine.gguf"),
        ("language-model", {"mine.gguf": b"GGUF..."}, "", "mine.gguf"),
        ("voice-zh", VOICE, "mine.onnx", "mine.onnx"),
        ("voice-zh", VOICE, "", "mine.onnx"),
    ],
)
def test_the_owners_file_or_folder_fills_a_role(tmp_path, role, files, given, opened):
    store = store_with(tmp_path, role, files, given)
    assert store.require(role) == tmp_path / "own" / opened
    assert store.status(role) in store.listing()
    assert (store.status(role).download_bytes, store.status(role).languages) == (0, ())


@pytest.mark.parametrize(
    ("role", "files", "given", "fault"),
    [
        ("embedder", {}, "elsewhere", "does not exist"),
        ("quick-recogniser", RECOGNISER | {"tokenizer.json": b""}, "", "lacks tokenizer.json"),
        ("language-model", {"mine.gguf": b"<html>"}, "mine.gguf", "neither a GGUF file"),
        ("language-model", {"a.gguf": b"GGUF", "b.gguf": b"GGUF"}, "", "exactly one"),
        ("voice-en", {"mine.onnx": b"weights"}, "mine.onnx", "no mine.onnx.json"),
    ],
)
def test_a_wrong_path_is_explained_and_not_replaced_by_the_sets_model(tmp_path, role, files, given, fault):
    store = store_with(tmp_path, role, files, given)
    assert store.find(role) is None
    with pytest.raises(ModelMissingError, match=f"{fault}.*settings.toml"):
        store.require(role)


def test_importing_the_store_is_light():
    script = "import sys, daystone.engines.models.store; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"requests", "numpy", "ctranslate2"}.isdisjoint(imported)


@pytest.mark.parametrize("has_digests", [True, False])
def test_damage_to_a_converted_model_is_noticed(catalogue, tmp_path, has_digests):
    model = replace(catalogue.models[0], conversion="smollm")
    store = ModelStore(
        tmp_path, "one", catalogue=Catalogue({"one": {"language-model": model.name}}, (model,))
    )
    (folder := store.folder_of(model)).mkdir()
    (folder / "made.gguf").write_bytes(b"weights")
    write_record(model if has_digests else catalogue.models[0], folder)
    assert fetch_missing(store, pytest.fail, pytest.fail) == {}
    assert integrity.check_all(store) == []
    (folder / "made.gguf").write_bytes(b"wEights")
    assert integrity.check_all(store) == ["language-model"]
