"""How `LlamaModel` looks after its child process, whatever that does."""

import itertools
import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from daystone.engines.language_model import MOST_CRASHES_IN_A_ROW, LanguageModelError, LlamaModel, Prompt
from daystone.engines.llama import process

SCRIPTED = (sys.executable, str(Path(__file__).with_name("scripted_child.py")))
PLENTY = 60


@pytest.fixture
def model(monkeypatch):
    monkeypatch.setattr(process, "COMMAND", SCRIPTED)
    with closing(LlamaModel(Path("scripted.gguf"))) as model:
        yield model


def begin(model, request, seconds=PLENTY, **options):
    return model.write(Prompt("", (), request, 10), seconds, **options)


def ask(model, request, **options):
    return " ".join(begin(model, request, **options))


def failure(model, request, **options):
    with pytest.raises(LanguageModelError) as caught:
        ask(model, request, **options)
    return caught.value.reason


def child_of(model):
    return int(ask(model, "who are you"))


def after_polls(count):
    polls = itertools.count()
    return lambda: next(polls) >= count


def test_answers_arrive_whole_and_nothing_reaches_the_terminal(model, capfd):
    assert list(begin(model, "你好 line\nbreak \udc80")) == ["你好", "line", "break", "?"]
    assert capfd.readouterr() == ("", "")


def test_the_child_is_humble_and_leaves_no_core_dump(model):
    niceness, core_limit = map(int, ask(model, "describe yourself").split())
    assert niceness > os.nice(0)
    assert core_limit == 0


def test_the_child_ignores_ctrl_c(model):
    child = child_of(model)
    os.kill(child, signal.SIGINT)
    assert child_of(model) == child


def test_cancelling_before_the_first_piece_ends_quietly_and_keeps_the_child(model):
    child = child_of(model)
    assert ask(model, "read for ever", cancelled=after_polls(5)) == ""
    assert child_of(model) == child


def test_cancelling_during_the_load_ends_quietly(model):
    assert ask(model, "hello", cancelled=after_polls(1)) == ""
    assert ask(model, "hello") == "hello"


def test_an_abandoned_answer_leaves_no_stale_pieces(model):
    with closing(begin(model, "write for ever")) as answer:
        assert next(answer) == "stale"
    assert ask(model, "fresh words") == "fresh words"


@pytest.mark.parametrize("request_", ["read for ever", "write for ever"])
def test_a_slow_child_misses_its_deadline_and_stays_loaded(model, request_):
    child = child_of(model)
    assert failure(model, request_, seconds=0.05) == "late"
    assert child_of(model) == child


def test_a_hung_child_is_replaced_on_the_next_call(model, monkeypatch):
    monkeypatch.setattr(process, "STOPPING_SECONDS", 0.05)
    with closing(begin(model, "hang")) as answer:
        hung = int(next(answer))
    assert child_of(model) != hung
    with pytest.raises(ProcessLookupError):
        os.kill(hung, 0)


def test_a_frozen_child_cannot_block_a_prompt_larger_than_the_pipe(model):
    os.kill(child_of(model), signal.SIGSTOP)
    assert failure(model, "word " * 100_000, seconds=0.05) == "late"


def test_a_child_that_died_while_idle_is_replaced_without_an_error(model):
    child = child_of(model)
    os.kill(child, signal.SIGKILL)
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)
    assert child_of(model) != child


def test_a_success_forgives_earlier_crashes(model):
    for _ in range(MOST_CRASHES_IN_A_ROW):
        assert failure(model, "crash") == "crashed"
        assert ask(model, "hello") == "hello"


def test_gives_up_after_crashes_in_a_row(model):
    assert {failure(model, "crash") for _ in range(MOST_CRASHES_IN_A_ROW)} == {"crashed"}
    assert failure(model, "hello") == "given-up"


def test_callers_take_turns(model):
    requests = [f"caller {number} " * 20 for number in range(6)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda request: f"{ask(model, request)} ", requests)) == requests


def test_waiting_for_a_turn_can_be_cancelled_and_has_a_deadline(model):
    with closing(begin(model, "write for ever")) as first:
        next(first)
        assert ask(model, "hello", cancelled=after_polls(2)) == ""
        assert failure(model, "hello", seconds=0) == "late"


def test_closing_ends_the_child_and_a_later_call_starts_another(model):
    child = child_of(model)
    model.close()
    with pytest.raises(ProcessLookupError):
        os.kill(child, 0)
    assert child_of(model) != child


@pytest.mark.skipif(sys.platform != "linux", reason="waits on a process that is not its child")
def test_a_busy_child_dies_with_its_parent():
    script = f"""
from pathlib import Path
from daystone.engines.language_model import LlamaModel, Prompt
from daystone.engines.llama import process
process.COMMAND = {SCRIPTED!r}
for piece in LlamaModel(Path("scripted.gguf")).write(Prompt("", (), "hang", 1), {PLENTY}):
    print(piece, flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        child = os.pidfd_open(int(parent.stdout.readline()))
        parent.kill()
    ended, _, _ = select.select([child], [], [], PLENTY)
    os.close(child)
    assert ended
