import pytest

from daystone.engines.llama.thinking import without_thoughts


@pytest.mark.parametrize("piece_length", [1, 2, 5, 100])
@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("<think>\nHmm, a < b.\n</think>\n\n你去了公园。", "你去了公园。"),
        ("One <think>aside</think>two", "One two"),
        ("</think>Answer", "Answer"),
        ("<think>never closed", ""),
        ("3 < 4 and <thing> <thi", "3 < 4 and <thing> <thi"),
    ],
)
def test_thoughts_are_dropped_however_the_text_is_cut(written, kept, piece_length):
    pieces = [written[start : start + piece_length] for start in range(0, len(written), piece_length)]
    assert "".join(without_thoughts(pieces)) == kept


def test_ordinary_text_is_not_held_back():
    pieces = iter(["First", " second"])
    assert next(without_thoughts(pieces)) == "First"
    assert list(pieces) == [" second"]
