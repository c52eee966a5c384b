"""One job turned into text by llama.cpp, always taking the likeliest token."""

import codecs
import ctypes
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import llama_cpp

from daystone.engines.llama.chat import Chat
from daystone.engines.llama.context import Context
from daystone.engines.llama.messages import Outcome, WritingJob
from daystone.engines.llama.thinking import without_thoughts

CONTEXT_TOKENS = 4096
# A stopped job loses only its unfinished batch, and small batches keep the working memory small.
BATCH_TOKENS = 128
# More threads than this wait on the memory bus.
MOST_THREADS = 4
# No prose averages this many, and a text that long could keep the tokenizer busy past any stop.
MOST_CHARACTERS_A_TOKEN = 16


class CutOffError(Exception):
    pass


class Writer:
    def __init__(self, model: Path, stopped: Callable[[], bool]) -> None:
        threads = min(len(os.sched_getaffinity(0)), MOST_THREADS)
        self.llama = llama_cpp.Llama(
            str(model),
            n_ctx=CONTEXT_TOKENS,
            n_batch=BATCH_TOKENS,
            n_threads=threads,
            n_threads_batch=threads,
            verbose=False,
        )
        self._chat = Chat(self.llama)
        self._context = Context(self.llama)
        self._room = min(CONTEXT_TOKENS, llama_cpp.llama_model_n_ctx_train(self.llama.model))
        self._stopped = stopped
        # llama.cpp asks this between operations, so a stop takes effect in the middle of a batch.
        self._abort: Any = llama_cpp.ggml_abort_callback(lambda _: stopped())
        llama_cpp.llama_set_abort_callback(self.llama.ctx, self._abort, ctypes.c_void_p())

    def answer(self, job: WritingJob, emit: Callable[[str], None]) -> Outcome:
        if len(job.instructions) + sum(map(len, job.turns)) > self._room * MOST_CHARACTERS_A_TOKEN:
            return "too-long"
        tokens, prefix_length = self._chat.tokens(job.instructions, job.turns)
        if len(tokens) + job.max_tokens > self._room:
            return "too-long"
        try:
            self._context.read_prompt(tokens, prefix_length)
            with self._context.choosing(job.grammar) as next_token:
                for text in without_thoughts(self._pieces(job.max_tokens, next_token)):
                    emit(text)
        except CutOffError:
            return "cut-off"
        except RuntimeError:
            # An abort surfaces as a failed evaluation.
            if not self._stopped():
                raise
        return "finished"

    def _pieces(self, max_tokens: int, next_token: Callable[[], int]) -> Iterator[str]:
        # A Chinese character can span several tokens.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        written = 0
        while not self._stopped() and not self._chat.ends_answer(token := next_token()):
            if written >= max_tokens:
                raise CutOffError
            yield decoder.decode(self._chat.bytes_of(token))
            written += 1
            self._context.read_token(token)
