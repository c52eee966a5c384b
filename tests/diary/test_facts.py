import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from daystone.text.language import language_of, languages
from tests.fakes import at


def add(diary, text):
    return diary.facts.add(text, language_of(text, languages()["en"]), at().diary_day)[0]


def standing(diary):
    return [fact.text for fact in reversed(diary.facts.current())]


@pytest.mark.parametrize(
    "texts",
    [
        ("I live at 12 Elm Road", "I live with my sister"),
        ("I work at the hospital", "I work with Priya"),
        ("I work with Priya", "I work with Tom"),
        ("My daughter is called Ana", "My daughter is called Bea"),
        ("My daughter's name is Ana", "My daughter's name is Bea"),
        ("My locker code is 1111", "My door code is 2222"),
        ("My phone number is 0161 496 0000", "My other phone number is 0161 496 0001"),
        ("I'm allergic to peanuts", "I'm not allergic to cats"),
        ("The wifi password is bluefish", "The wifi password is case sensitive"),
        ("The wifi password is on the fridge", "The wifi password is bluefish"),
        ("The dentist is on Mill Road", "The dentist is on holiday until March"),
        ("My rent is 800 pounds", "My rent is due on the 1st"),
        ("我的柜子密码是4821", "我的柜子密码是六位数的"),
        ("我住在幸福路12号", "我和姐姐住在一起"),
        ("我在医院上班", "我和小李一起工作"),
        ("我女儿叫安安", "我女儿叫贝贝"),
        ("我对花生过敏", "我对猫不过敏"),
    ],
)
def test_facts_that_may_both_hold_both_stand(diary, texts):
    for text in texts:
        add(diary, text)
    assert standing(diary) == list(texts)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("I live at 12 Elm Road", "I live at 3 Mill Lane"),
        ("I work at the hospital", "I work at the clinic now"),
        ("I'm allergic to peanuts", "I'm not allergic to peanuts"),
        ("the bike lock is 1111", "the bike lock is 2222"),
        ("the wifi password is bluefish", "the wifi password is redfish"),
        ("my dentist is Dr Shah", "my dentist is Dr Okafor"),
        ("我的柜子密码是1111", "我的柜子密码是四八二一"),
        ("我住在幸福路12号", "我住在建设路3号"),
        ("我在医院上班", "我现在在诊所上班"),
    ],
)
def test_a_new_value_of_the_same_fact_replaces_it_and_the_reply_names_the_old(owner, old, new):
    add(owner.diary, old)
    reply = owner.hears(f"Remember that {new}" if new.isascii() else f"记住{new}")
    assert (standing(owner.diary), old in reply) == ([new], True)
    owner.hears("Undo")
    assert standing(owner.diary) == [old]


@pytest.mark.parametrize(("answer", "keeps_old"), [("Yes", False), ("No", True), ("Bought stamps.", True)])
@pytest.mark.parametrize(
    ("old", "new"), [("I work at the hospital", "I work at the clinic"), ("我在医院上班", "我在诊所上班")]
)
def test_in_doubt_the_owner_is_asked(owner, old, new, answer, keeps_old):
    add(owner.diary, old)
    assert owner.is_answered(f"Remember that {new}" if new.isascii() else f"记住{new}").awaits
    owner.hears(answer)
    assert standing(owner.diary) == [old] * keeps_old + [new]


@settings(max_examples=30)
@given(st.lists(st.tuples(st.sampled_from(["add", "forget", "bring back"]), st.integers(0, 9)), max_size=12))
def test_whatever_is_brought_back_one_value_stands_at_most(diary, steps):
    facts = diary.facts
    for action, number in steps:
        former = facts.former()
        if action == "add":
            add(diary, f"My locker code is {number}")
        elif action == "forget" and facts.current():
            facts.forget(facts.current()[0], at())
        elif former:
            facts.bring_back(chosen := former[number % len(former)])
            assert facts.current() == [chosen]
        assert len(facts.current()) <= 1
