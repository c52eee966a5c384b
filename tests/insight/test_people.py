import pytest

from daystone.insight.noticing.person_keys import gender_of, key_of, might_be_same
from daystone.insight.noticing.read_entry import read
from daystone.insight.noticing.reading import Taught
from daystone.text.language import language_of, languages


def reading(text, **lessons):
    taught = Taught(**{name: frozenset(keys) for name, keys in lessons.items()})
    return read(text, language_of(text, languages()["en"]), taught)


def keys(text, kind="person", **lessons):
    return [mention.key for mention in reading(text, **lessons).mentions if mention.kind == kind]


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Lunch with Priya Shah, then rang my mother.", ["priya shah", "mum"]),
        ("Dr. Okoro says Auntie Jean can go home.", ["dr okoro", "aunt jean"]),
        ("met sarah for coffee and then mark came round", ["sarah", "mark"]),
        ("I will mark the essays in May.", []),
        ("Will came round. Will it rain?", ["will"]),
        ("The dentist was late, so I went to Tesco and listened to Taylor Swift.", []),
        ("Took Alfie to the vet. Our cat, Oscar, stayed in.", []),
        ("The landlord rang about a friend of his.", ["landlord"]),
        ("Priya's mum is ill, and his dad is too.", ["priya", "priya's mum"]),
        ("Flew to Lisbon with my sister-in-law.", ["sister-in-law"]),
        ("今天和王建国吃饭，小楠也来了。", ["王建国", "小楠"]),
        ("给爸妈打了电话", ["妈妈", "爸爸"]),
        ("他妈妈住院了", []),
        ("小王的妈妈来了", ["小王", "小王的妈妈"]),
        ("張老師說我媽來過。", ["张老师", "妈妈"]),
        ("妈妈明天去医院看医生", ["妈妈"]),
        ("周末听周杰伦，小心别感冒，黄金又涨了。", []),
        ("下午跟Grace和kevin开会", ["grace", "kevin"]),
        ("跟栓柱吃了碗面，夏天说她也想来", ["栓柱", "夏天"]),
        ("夏天到了，跟团去玩，明明说好不下雨的", []),
        ("中午跟May姐吃饭", ["may姐"]),
        ("Mr van der Merwe had coffee with Hye-jin.", ["mr van der merwe", "hye-jin"]),
        ("Dinner with 老王 tonight and then home.", ["老王"]),
    ],
)
def test_people_are_particular_people(text, people):
    assert keys(text) == people


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("My sister Hannah came.", ("sister", "hannah")),
        ("Hannah, my sister, came.", ("sister", "hannah")),
        ("My boss, Wolf, is away.", ("boss", "wolf")),
        ("我女儿朵朵发烧了", ("女儿", "朵朵")),
    ],
)
def test_a_relation_with_a_name_is_one_person(text, pair):
    assert (keys(text), reading(text).relations) == ([pair[1]], (pair,))


def test_a_name_is_as_written_without_its_possessive():
    text = "ﬁne… at my Mum’s, then 老趙 rang and then we all went out"
    people = [each for each in reading(text).mentions if each.kind == "person"]
    assert [(each.name, text[each.start : each.stop]) for each in people] == [("Mum",) * 2, ("老趙",) * 2]


def test_taught_people_are_found_where_they_are_people():
    known = {"will", "mark", "zibby", "木呷", "mum", "高兴"}
    assert keys("zibby again", people=known) == ["zibby"]
    assert keys("i will mark the papers", people=known) == []
    assert keys("had lunch with will", people=known) == ["will"]
    assert keys("今天木呷没来，我不高兴", people=known) == ["木呷"]
    assert keys("his mum rang", people=known) == []
    assert keys("Saw Alfie and Tom.", not_people={"alfie"}) == ["tom"]


@pytest.mark.parametrize(
    ("text", "pronoun"),
    [
        ("She rang again.", "she"),
        ("Mum said she would ring.", None),
        ("他又迟到了", "he"),
        ("TA又没回消息", "they"),
        ("他们在弹吉他，其他人在听", None),
    ],
)
def test_a_pronoun_is_recorded_only_with_nobody_to_refer_to(text, pronoun):
    assert reading(text).pronoun == pronoun


@pytest.mark.parametrize(
    ("key", "names"),
    [
        ("mum", ["my mum", "Mom", "my mother", "Mam", "Mum's"]),
        ("妈妈", ["妈", "我妈", "我的媽媽", "母亲", "老妈"]),
        ("priya", ["Priya's", "priya", "Priya?"]),
        ("priya's mum", ["Priya's mother", "priya's mum"]),
        ("小王的妈妈", ["小王的妈妈", "小王妈妈", "小王的母亲"]),
        ("hannah", ["my sister Hannah"]),
        ("dr patel", ["Dr. Patel", "doctor patel"]),
        ("mother-in-law", ["my mother in law", "mother-in-law"]),
    ],
)
def test_sure_synonyms_have_one_key(key, names):
    assert {key_of(name) for name in names} == {key}


def test_anothers_kin_is_not_ones_own():
    assert key_of("his mum") != "mum"
    assert key_of("他妈妈") != "妈妈"


def test_gender_comes_from_kin_terms_and_titles_alone():
    people = ["mum", "mr chen", "priya's dad", "李阿姨", "表哥", "hannah", "boss", "王老师"]
    assert [*map(gender_of, people)] == ["she", "he", "he", "she", "he", None, None, None]


@pytest.mark.parametrize(
    "pair",
    [
        "dan/daniel",
        "priya/priya shah",
        "bob/robert",
        "sara/sarah",
        "老王/王建国",
        "小楠/楠楠",
        "小楠/小南",
        "建国/王建国",
    ],
)
def test_doubtful_links_are_suggested(pair):
    one, other = pair.split("/")
    assert might_be_same(one, other)
    assert might_be_same(other, one)


@pytest.mark.parametrize(
    "pair",
    [
        "tim/tom",
        "mum/mum",
        "mum/dad",
        "priya shah/priya rao",
        "priya/priya's mum",
        "mr li/mrs li",
        "王建国/王丽",
        "老王/老李",
    ],
)
def test_different_people_are_not_linked(pair):
    assert not might_be_same(*pair.split("/"))


@pytest.mark.parametrize(
    ("text", "activities"),
    [
        ("Went for a jog, then ran again after the meeting.", ["running", "meetings"]),
        ("We ran out of milk.", []),
        ("I didn't go for a run.", []),
        ("Going to swim tomorrow. Yoga was cancelled.", []),
        ("Back from a business trip.", ["business trips"]),
        ("出差回来游了一会儿泳", ["出差", "游泳"]),
        ("今天没去跑步，明天打算爬山", []),
    ],
)
def test_activities_count_only_when_they_took_place(text, activities):
    assert keys(text, "activity") == activities


def test_places_are_not_people():
    assert keys("Drove to Whitby and sat in Pannett Park.", "place") == ["whitby", "pannett park"]
    assert keys("去了张家界，又回杭州", "place") == ["张家界", "杭州"]
