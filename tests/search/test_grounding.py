import itertools
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.search.grounding import is_grounded
from daystone.text.language import language_of, languages

KEY = "Gave the team talk on Monday. I was scared, but Priya said it was clear. I left the key with Mr Chen."
WALK = "早上和妈妈绕着湖走了一圈，回家包了饺子。第一锅没煮熟。"


def passes(sentence, entry):
    return is_grounded(sentence, entry, language_of(entry, languages()["en"]))


@pytest.mark.parametrize(
    ("sentence", "entry"),
    [
        ("You gave the team talk.", KEY),
        ("You gave a team talk and left the key with Mr. Chen.", KEY),
        ("You were frightened, but Priya said it was clear.", KEY),
        ("You repaired your bicycle.", "I finally fixed my bike this morning."),
        ("You did not go to the reunion.", "Didn't go to the reunion. Stayed home."),
        ("You ran 5 miles.", "Ran five miles with Owen."),
        ("You nearly crashed the car.", "Nearly crashed the car on the ice."),
        ("你和母亲绕着湖走了一圈。", WALK),
        ("你回家包了饺子。", WALK),
    ],
)
def test_a_faithful_shortening_passes(sentence, entry):
    assert passes(sentence, entry)


@pytest.mark.parametrize(
    ("sentence", "entry"),
    [
        ("Priya gave the key to the team.", KEY),
        ("You left the key with Mr Chen on Monday.", KEY),
        ("You left the key with Priya.", KEY),
        ("You said it was clear.", KEY),
        ("You gave the team talk because you were scared.", KEY),
        ("You gave the team talk this morning.", KEY),
        ("You went to the reunion.", "Didn't go to the reunion."),
        ("You ran 35 miles.", "Ran 3.5 miles."),
        ("It was 5 degrees.", "It was -5 degrees."),
        ("You paid $40.", "I paid £40."),
        ("You met Priya.", "I met Priya's mother."),
        ("You burned the rice.", "Mum cooked and burned the rice."),
        ("Mum cooked and burned the rice.", "Mum cooked and I burned the rice."),
        ("You saw Tom. He is ill.", "Saw Tom. Met Dan. He is ill."),
        ("You won the race.", "I won the race, or so I thought."),
        ("You won the race.", "I won the race. Only kidding."),
        ("You sold the house.", "If the price is right, I sell the house."),
        ("You went to the dentist.", "Yesterday I went to the dentist."),
        ("You stopped drinking coffee.", "I stopped drinking coffee after lunch."),
        ("You spent fifty pounds on shoes.", "Spent fifty pounds on shoes and a coat."),
        ("You had a call from Paris.", "Had a call with a friend from Paris."),
        ("You paid fifty pounds.", "I got paid fifty pounds."),
        ("You ran the marathon today.", "I ran the marathon in 2015."),
        ("You lost your wife.", "I lost my wife in the crowd."),
        ("Dave took the money.", "Dave took the money. That turned out to be wrong."),
        ("你周五去了北京。", "周五去北京。"),
        ("你看到了周杰伦。", "我在电视上看到了周杰伦。"),
        ("You.", KEY),
        ("I gave the team talk.", KEY),
        ("You broke my heart.", "You broke my heart, Tom."),
        ("第一锅煮熟了。", WALK),
        ("你晚上和妈妈绕着湖走了一圈。", WALK),
        ("妈妈包了饺子。", WALK),
        ("你跑完了马拉松。", "我弟弟跑完了马拉松。"),
        ("你做了红烧肉。", "妈妈来了。做了红烧肉。"),
        ("你不喝咖啡了。", "我下午不喝咖啡了。"),
    ],
)
def test_what_the_entry_does_not_say_is_refused_even_in_its_own_words(sentence, entry):
    assert not passes(sentence, entry)


@given(st.integers(0, 6), st.sampled_from(["Paris", "not", "7", "never", "Tuesday", "twice", "巴黎"]))
def test_no_word_can_be_added_anywhere(place, word):
    words = ["You", "left", "the", "key", "with", "Mr Chen"]
    words.insert(place, word)
    assert not passes(" ".join(words), KEY)


@given(st.text(), st.text())
def test_any_text_gets_a_verdict(sentence, entry):
    assert passes(sentence, entry) in (True, False)


@pytest.mark.parametrize(
    ("sentence", "run"),
    [("You walked to the shop.", "I walked to the shop and "), ("你买了面包。", "我买了面包但是")],
)
def test_the_work_grows_with_the_length_of_an_unpunctuated_entry(sentence, run, monkeypatch):
    grammar, searched, steps = language_of(run, languages()["en"]).grammar, [], itertools.count()
    search = grammar.negations.search
    monkeypatch.setattr(grammar.negations, "search", lambda text: searched.append(len(text)) or search(text))

    def work(times):
        searched.clear()
        start = next(steps)
        sys.setprofile(lambda *_: next(steps))
        try:
            assert passes(sentence, run * times)
        finally:
            sys.setprofile(None)
        return next(steps) - start, sum(searched)

    work(1)
    assert all(long < 5 * short for short, long in zip(work(100), work(400), strict=True))
