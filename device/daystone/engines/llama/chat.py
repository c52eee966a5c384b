"""A conversation as tokens, laid out by the model's own template. Only the template can write a marker.

The template is rendered with a numbered slot for each text. Its markers are picked out first, and the texts
go into the slots afterwards, so an entry that holds `<|im_end|>` is read as those ten characters.
"""

import ctypes
import re
from itertools import pairwise
from typing import Any

import llama_cpp
from llama_cpp.llama_chat_format import Jinja2ChatFormatter

from daystone.engines.llama.thinking import CLOSING, OPENING

SLOT = re.compile("\ue000([0-9]+)\ue001")
MARKER_KINDS = llama_cpp.LLAMA_TOKEN_ATTR_CONTROL | llama_cpp.LLAMA_TOKEN_ATTR_USER_DEFINED
LONGEST_TOKEN_BYTES = 1024


class Chat:
    def __init__(self, llama: llama_cpp.Llama) -> None:
        self._llama = llama
        self._vocabulary: Any = llama_cpp.llama_model_get_vocab(llama.model)
        self._markers = self._find_markers()
        longest_first = sorted(self._markers, key=len, reverse=True)
        self._marker = re.compile(f"({'|'.join(map(re.escape, longest_first))})")
        self._template = Jinja2ChatFormatter(
            llama.metadata["tokenizer.chat_template"],
            eos_token=self._spelling(llama.token_eos()),
            bos_token=self._spelling(llama.token_bos()),
        )
        self.tokens("", [""])  # A template that cannot render fails the load, not every job.

    def tokens(self, instructions: str, turns: list[str]) -> tuple[list[int], int]:
        """The prompt, and how many of its tokens come before the request and so do not depend on it."""
        texts = [instructions, *turns]
        tokens: list[int] = []
        prefix_length = 0
        for part in self._marker.split(self._layout(bool(instructions), len(turns))):
            if _slot(len(turns)) in part:
                prefix_length = len(tokens)
            if part in self._markers:
                tokens.append(self._markers[part])
            else:
                tokens += self._plain(SLOT.sub(lambda slot: texts[int(slot[1])], part))
        start = self._llama.token_bos()
        if llama_cpp.llama_vocab_get_add_bos(self._vocabulary) and tokens[0] != start:
            return [start, *tokens], prefix_length + 1
        return tokens, prefix_length

    def ends_answer(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self._vocabulary, token))

    def bytes_of(self, token: int) -> bytes:
        # Llama.detokenize garbles a token of more than 32 bytes.
        buffer = ctypes.create_string_buffer(LONGEST_TOKEN_BYTES)
        length = llama_cpp.llama_token_to_piece(self._vocabulary, token, buffer, len(buffer), 0, False)
        return buffer.raw[: max(length, 0)]

    def _layout(self, instructed: bool, turn_count: int) -> str:
        turns = [
            {"role": "user" if number % 2 else "assistant", "content": _slot(number)}
            for number in range(1, turn_count + 1)
        ]
        if not instructed:
            return self._render(turns)
        try:
            return self._render([{"role": "system", "content": _slot(0)}, *turns])
        except ValueError:  # The template has no system role.
            return self._render([{"role": "user", "content": f"{_slot(0)}\n\n{_slot(1)}"}, *turns[1:]])

    def _render(self, messages: list[Any]) -> str:
        layout = self._template(messages=messages, enable_thinking=False).prompt
        # Some templates open a thought whatever they are told.
        return f"{layout}\n{CLOSING}\n\n" if layout.rstrip().endswith(OPENING) else layout

    def _plain(self, text: str) -> list[int]:
        # llama.cpp finds markers such as <think> even when told not to, so each is cut in two.
        cuts = [0, *(marker.start() + 1 for marker in self._marker.finditer(text)), len(text)]
        parts = (text[start:end].encode() for start, end in pairwise(cuts))
        return [token for part in parts for token in self._llama.tokenize(part, add_bos=False, special=False)]

    def _find_markers(self) -> dict[str, int]:
        tokens = range(self._llama.n_vocab())
        marked = (t for t in tokens if llama_cpp.llama_vocab_get_attr(self._vocabulary, t) & MARKER_KINDS)
        # Some vocabularies give runs of white space the same standing; those are ordinary text.
        return {text: token for token in marked if len((text := self._spelling(token)).strip()) > 1}

    def _spelling(self, token: int) -> str:
        if token < 0:
            return ""
        return str(llama_cpp.llama_vocab_get_text(self._vocabulary, token), errors="replace")


def _slot(number: int) -> str:
    return f"\ue000{number}\ue001"
