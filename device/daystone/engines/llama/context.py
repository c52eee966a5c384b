"""What the model has read. Reading is the slow part on a Pi, so a prompt's prefix is read only once."""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import llama_cpp
import numpy as np

SEQUENCE = 0
MOST_SAVED_BYTES = 128 * 1024 * 1024


class Context:
    """Continues from the last prompt where it can, and keeps other kinds of prompt's prefixes in memory."""

    def __init__(self, llama: llama_cpp.Llama) -> None:
        self._llama = llama
        self._memory: Any = llama_cpp.llama_get_memory(llama.ctx)
        self._saved: dict[tuple[int, ...], ctypes.Array[ctypes.c_uint8]] = {}

    def read_prompt(self, tokens: Sequence[int], prefix_length: int) -> None:
        prefix = tuple(tokens[:prefix_length])
        # The last token is always read, because that is what predicts the answer's first.
        self._rewind_to(tokens[:-1])
        if prefix in self._saved:
            self._saved[prefix] = self._saved.pop(prefix)  # The least recently used stays first.
            if self._llama.n_tokens < prefix_length:
                self._restore(prefix)
        elif prefix and self._llama.n_tokens <= prefix_length:
            self._llama.eval(prefix[self._llama.n_tokens :])
            self._save(prefix)
        self._llama.eval(tokens[self._llama.n_tokens :])

    def read_token(self, token: int) -> None:
        self._llama.eval([token])

    def likeliest_token(self) -> int:
        logits = llama_cpp.llama_get_logits_ith(self._llama.ctx, -1)
        return int(np.ctypeslib.as_array(logits, shape=(self._llama.n_vocab(),)).argmax())

    @contextmanager
    def choosing(self, grammar: str) -> Iterator[Callable[[], int]]:
        """Gives what picks the likeliest token, of those that the grammar allows if there is one."""
        if not grammar:
            yield self.likeliest_token
            return
        vocabulary: Any = llama_cpp.llama_model_get_vocab(self._llama.model)
        rules = llama_cpp.llama_sampler_init_grammar(vocabulary, grammar.encode(), b"root")
        if not rules:
            raise ValueError("not a grammar")
        chain = llama_cpp.llama_sampler_chain_init(llama_cpp.llama_sampler_chain_default_params())
        try:
            llama_cpp.llama_sampler_chain_add(chain, rules)
            llama_cpp.llama_sampler_chain_add(chain, llama_cpp.llama_sampler_init_greedy())
            yield lambda: llama_cpp.llama_sampler_sample(chain, self._llama.ctx, -1)
        finally:
            llama_cpp.llama_sampler_free(chain)

    def _rewind_to(self, tokens: Sequence[int]) -> None:
        shared = 0
        for held, wanted in zip(self._llama.input_ids[: self._llama.n_tokens], tokens, strict=False):
            if held != wanted:
                break
            shared += 1
        # A model with recurrent layers cannot forget a part.
        if llama_cpp.llama_memory_seq_rm(self._memory, SEQUENCE, shared, -1):
            self._llama.n_tokens = shared
        else:
            self._forget_all()

    def _forget_all(self) -> None:
        llama_cpp.llama_memory_clear(self._memory, False)
        self._llama.n_tokens = 0

    def _save(self, prefix: tuple[int, ...]) -> None:
        size = llama_cpp.llama_state_seq_get_size(self._llama.ctx, SEQUENCE)
        if size > MOST_SAVED_BYTES:
            return
        while sum(map(len, self._saved.values())) + size > MOST_SAVED_BYTES:
            del self._saved[next(iter(self._saved))]
        state = (ctypes.c_uint8 * size)()
        if llama_cpp.llama_state_seq_get_data(self._llama.ctx, state, size, SEQUENCE):
            self._saved[prefix] = state

    def _restore(self, prefix: tuple[int, ...]) -> None:
        self._forget_all()
        state = self._saved[prefix]
        if llama_cpp.llama_state_seq_set_data(self._llama.ctx, state, len(state), SEQUENCE):
            self._llama.input_ids[: len(prefix)] = prefix
            self._llama.n_tokens = len(prefix)
