"""Words that are a time or a stop word, and a name or a topic too."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.diary.entry import Scope
from daystone.search.question import Question
from daystone.text.language import language_of, languages
from tests.fakes import at

ENTRIES = {
    "may": ("2026-01-10", "Had lunch with May at the harbour."),
    "may-gift": ("2026-01-05", "Bought a scarf for May."),
    "april": ("2026-01-12", "April came to tea."),
    "will": ("2026-01-20", "Played chess with Will."),
    "june": ("2026-01-22", "Took June to the station."),
    "summer": ("2026-01-23", "Summer and I painted the fence."),
    "mark": ("2026-01-24", "Mark lent me a ladder."),
    "dawn": ("2026-01-25", "Coffee with Dawn."),
    "friday": ("2026-01-26", "Walked Friday along the canal."),
    "testament": ("2026-02-02", "Put my will in the blue folder."),
    "spring": ("2026-02-03", "Longing for spring."),
    "band": ("2026-02-04", "Heard The Who on the radio."),
    "can": ("2026-02-05", "Left the can in the shed."),
    "easter": ("2026-02-06", "Mum asked about Easter."),
    "book": ("2026-02-07", "Read 1984 on the train."),
    "电影": ("2026-02-08", "看了电影《夏天》。"),
    "in-april": ("2026-04-14", "Dug the pond."),
    "in-may": ("2026-05-14", "Planted beans."),
    "modal": ("2026-08-01", "I may go to Leeds, and I will take the train if I can."),
    "months": ("2026-08-02", "The roof leaked in May, in April, in June and in the summer."),
    "nouns": ("2026-08-03", "Up at dawn, and the wheel left a mark on the wall."),
    "whole": ("2026-08-04", "Told the whole tale to a man who would listen."),
    "last-friday": ("2026-12-25", "Roast goose."),
    "小雪": ("2026-01-02", "和小雪去看了电影。"),
    "清明": ("2026-01-03", "今天见了清明，他瘦了。"),
    "中秋": ("2026-01-04", "妈妈说中秋节要回老家。"),
    "春天": ("2026-01-06", "真盼着春天快点来。"),
    "下雪": ("2026-11-25", "早上下了小雪。"),
    "扫墓": ("2026-11-26", "清明节要回去扫墓。"),
    "月饼": ("2026-09-25", "吃了月饼。"),
}


@pytest.fixture
def namesakes(owner):
    for ref, (time, text) in ENTRIES.items():
        owner.wrote(f"{time}T12:00", text, ref=ref)
    return owner


def results(owner, query, scope=None):
    question = Question.parse(query, language_of(query, languages()["en"]), at().diary_day)
    scope = scope or Scope.on_screen()
    found = owner.diary.search.results(question, scope)
    return [
        [entry.ref for entry in owner.diary.entries.by_seq(seqs, Scope.on_screen())]
        for seqs in (found.with_words, found.of_days)
    ]


SEARCHES = {
    "May": [["may", "may-gift", "months"], ["in-may"]],
    "may": [["may", "may-gift", "months", "modal"], ["in-may"]],
    "April": [["april", "months"], ["in-april"]],
    "spring": [["spring"], ["in-april", "in-may"]],
    "Friday": [["friday"], ["last-friday"]],
    "Easter": [["easter"], []],
    "中秋节": [["中秋"], ["月饼"]],
    "中秋節": [["中秋"], ["月饼"]],
    "春天": [["春天"], ["in-april", "in-may"]],
    "清明": [["清明", "扫墓"], []],
    "Will": [["will"], []],
    "will": [["will", "testament", "modal"], []],
    "Can": [["can", "modal"], []],
    "the who": [["band"], []],
    "The Who": [["band"], []],
    "to be or not to be": [[], []],
    "in May": [[], ["in-may"]],
    "What did I do in May?": [[], ["in-may"]],
    "last May": [[], ["in-may"]],
    "?!": [[], []],
}


def test_a_search_finds_the_words_and_then_the_days(namesakes):
    assert {query: results(namesakes, query) for query in SEARCHES} == SEARCHES


ANSWERS = {
    "When did I last see May?": "may",
    "when did i last see may": "may",
    "What did I buy for May?": "may-gift",
    "Tell me about April": "april",
    "When did I last see April?": "april",
    "When did April come to tea?": "april",
    "When did I last see June?": "june",
    "When did I last see Summer?": "summer",
    "When did I last see Will?": "will",
    "when did i last see will": "will",
    "What did I play with Will?": "will",
    "When did I last see Mark?": "mark",
    "When did I last see Dawn?": "dawn",
    "When did I last walk Friday?": "friday",
    "Where is my will?": "testament",
    "Where did I leave the can?": "can",
    "What did I say about spring?": "spring",
    "When did I mention Easter?": "easter",
    "我上次见小雪是什么时候？": "小雪",
    "我上次见清明是什么时候？": "清明",
    "我什么时候提到过中秋节？": "中秋",
    "找找关于春天的日记": "春天",
    "When did I read 1984?": "book",
    "When did I read in 1984?": None,
    "我什么时候看的《夏天》？": "电影",
    "What did I do in May?": "in-may",
    "What did I do in April?": "in-april",
    "What did I do Friday?": "last-friday",
    "Who did I see Friday?": "last-friday",
    "Who was I with Friday?": "last-friday",
    "Anything about Friday?": "last-friday",
    "Tell me about Christmas": "last-friday",
    "中秋节我做了什么？": "月饼",
    "When did I last see August?": None,
    "When did I last see Tom and May?": None,
}


def test_a_question_is_about_the_name_or_the_time_as_it_is_worded(namesakes):
    def lead(question):
        namesakes.conversation.forget()
        sources = namesakes.says(question).sources
        return sources[0].ref if sources else None

    assert {question: lead(question) for question in ANSWERS} == ANSWERS


def test_with_nobody_of_that_name_it_is_the_month_and_no_meeting_is_made_up(owner):
    planted = owner.wrote("2026-05-14T12:00", "Planted beans.")
    leak = owner.wrote("2026-08-02T12:00", "The roof leaked in May. I will mend it.")
    owner.wrote("2026-08-03T12:00", "I may go to Leeds.")
    assert owner.says("Tell me about May").sources == [planted]
    assert owner.says("When did I last mention May?").sources == [leak]
    assert owner.says("When did I last see May?").sources == []
    assert owner.says("When did I last see Will?").sources == []


def test_a_name_is_counted_without_the_stop_word(owner, monkeypatch):
    monkeypatch.setattr("daystone.search.search.MOST_READ_CLOSELY", 16)
    for day in range(1, 29):
        owner.wrote(f"2026-02-{day:02}T12:00", "Chess with Will." if day in (13, 14) else "I will practise.")
    assert "on 2 days" in owner.says("How many times did I see Will?").text


def test_a_secret_namesake_changes_no_spoken_answer_and_no_guests_search(owner):
    planted = owner.wrote("2026-05-14T12:00", "Planted beans.", audience="public", ref="beans")
    owner.wrote("2026-01-10T12:00", "Had lunch with May.", audience="secret")
    assert owner.says("Tell me about May").sources == [planted]
    assert results(owner, "May", Scope.shared_with("public")) == [[], ["beans"]]


def test_an_entry_is_found_by_its_own_stop_words(owner):
    @given(st.lists(st.sampled_from(["to", "be", "it", "can't", "who", "is", "I'm"]), min_size=1, max_size=4))
    def check(words):
        phrase = " ".join(words)
        owner.wrote("2026-03-01T12:00", f"Sang “{phrase}” twice.", ref=phrase)
        assert phrase in results(owner, phrase)[0]

    check()
