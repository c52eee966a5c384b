from hypothesis import given
from hypothesis import strategies as st

from daystone.text.rewording import reworded
from daystone.text.words import content_stems

WORDS = st.lists(
    st.sampled_from(["pay", "Wilbur", "York", "the", "to", "4821", "gate.", "钥匙", "。"]), min_size=1
)


@given(WORDS, WORDS, st.data())
def test_no_word_that_was_corrected_out_is_left(old, new, data):
    excerpt = " ".join(old[data.draw(st.integers(0, len(old) - 1)) :])
    old, new = " ".join(old), " ".join(new)
    assert content_stems(reworded(excerpt, old, new)) <= content_stems(new)
    assert reworded(excerpt, old, f"{new}. {old}") == excerpt
