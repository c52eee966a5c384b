"""`LlamaModel` from end to end, on llama.cpp and the demo model."""

from contextlib import closing

import pytest

from daystone.engines.language_model import LanguageModelError, LlamaModel, Prompt

PLENTY = 120
FRANCE = Prompt("Answer briefly.", (), "What is the capital of France?", 30)


@pytest.fixture(scope="module")
def model(real_models):
    with closing(LlamaModel(real_models.require("language-model"))) as model:
        yield model


def failure(model, prompt, pieces=None):
    with pytest.raises(LanguageModelError) as caught:
        ([] if pieces is None else pieces).extend(model.write(prompt, PLENTY))
    return caught.value.reason


def test_an_absent_file_is_a_load_failure(tmp_path):
    assert failure(LlamaModel(tmp_path / "absent.gguf"), FRANCE) == "unloadable"


@pytest.mark.real
def test_a_truncated_file_is_a_load_failure(real_models, tmp_path, capfd):
    with real_models.require("language-model").open("rb") as whole:
        (tmp_path / "part.gguf").write_bytes(whole.read(5_000_000))
    assert failure(LlamaModel(tmp_path / "part.gguf"), FRANCE) == "unloadable"
    assert capfd.readouterr() == ("", "")


@pytest.mark.real
def test_streams_the_same_answer_every_time(model):
    pieces = list(model.write(FRANCE, PLENTY))
    assert len(pieces) > 1
    assert list(model.write(FRANCE, PLENTY)) == pieces


@pytest.mark.real
def test_a_character_that_spans_tokens_arrives_whole(model):
    prompt = Prompt("Repeat the word.", (("鹦鹉", "鹦鹉"),) * 3, "鹦鹉", 20, 'root ::= "鹦鹉"')
    assert list(model.write(prompt, PLENTY)) == ["鹦", "鹉"]


@pytest.mark.real
def test_a_cut_off_answer_is_delivered_and_then_reported(model):
    pieces = []
    assert failure(model, Prompt("", (), "Tell a long story.", 4), pieces) == "cut-off"
    assert len(pieces) == 4


@pytest.mark.real
@pytest.mark.parametrize(("words", "max_tokens"), [(5000, 10), (3900, 300), (100_000, 10)])
def test_a_prompt_must_leave_room_for_its_answer(model, words, max_tokens):
    assert failure(model, Prompt("", (), "word " * words, max_tokens)) == "too-long"


@pytest.mark.real
def test_the_next_answer_is_right_after_one_is_abandoned(model):
    undisturbed = list(model.write(FRANCE, PLENTY))
    with closing(model.write(Prompt("", (), "Tell a long story.", 500), PLENTY)) as story:
        next(story)
    assert list(model.write(FRANCE, PLENTY)) == undisturbed != []
