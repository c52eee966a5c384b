"""Questions about people and moods, and the corrections that teach."""

import pytest

from daystone.diary.entry import Marks, Scope, Utterance
from tests.fakes import at
from tests.lives import days_of


def mood_of(diary, entry):
    diary.insight.reader.hurry()
    insight = diary.insight.readings.of(entry)
    return insight.mood, insight.feelings[:1]


def test_a_card_counts_every_name_for_the_person_and_quotes_them(life):
    reply = life.says("Tell me about Mum", "跟我说说妈妈")
    assert reply.text.startswith(life.pick("Mum is in 3 entries, the first on", "有三条日记提到妈妈"))
    assert days_of(reply) == ["2026-10-04", "2026-05-20"]
    assert days_of(life.says("Next", "下一条")) == ["2026-09-01"]


def test_a_secret_entry_has_no_part_in_a_card_a_mood_or_a_list_of_people(life):
    asked = [
        ("Tell me about Mum", "跟我说说妈妈"),
        ("How has my mood been this month?", "我这个月心情怎么样？"),
        ("Who have I talked about most?", "我最常提到谁"),
        ("Give me my year in review", "给我做个年度回顾"),
    ]
    before = [life.says(*both).text for both in asked]
    for _ in range(4):
        life.wrote("2026-12-20", "Furious with Mum and Zelda.", "妈妈和老赵把我气死了。", audience="secret")
    assert [life.says(*both).text for both in asked] == before
    assert life.diary.insight.vocabulary.learnt() == [life.pick("Priya", "小楠")]


def test_when_someone_was_last_seen_follows_a_nickname_once_it_is_taught(life):
    question = ("When did I last see Priya?", "我上次见小楠是什么时候？")
    assert days_of(life.says(*question)) == ["2026-06-03"]
    assert life.says("Bunny is Priya", "阿敏就是小楠").intent == "command"
    assert days_of(life.says(*question)) == ["2026-12-28"]
    assert [
        it.name for it in life.diary.insight.subjects.of(life.entries["2026-12-28"]) if it.kind == "person"
    ] == [life.pick("Priya", "小楠")]


def test_a_merge_can_be_undone(life):
    life.says("Bunny is Priya", "阿敏就是小楠")
    life.says("Undo", "撤销")
    assert days_of(life.says("When did I last see Priya?", "我上次见小楠是什么时候？")) == ["2026-06-03"]


@pytest.mark.parametrize(
    "both",
    [
        ("Tom is ill", "老王是老师"),
        ("Work is work", "工作就是工作"),
        ("I can't face that", "我还没准备好"),
        ("Stop bringing up the weather", "别再提天气了"),
        ("Cancel the party", "取消婚礼"),
        ("Christmas means lonely", "过年意味着孤单"),
        ("That means trouble", "这就是命"),
    ],
)
def test_words_that_only_look_like_a_request_are_kept(life, both):
    assert life.says(*both).saved.text == life.pick(*both)
    assert life.diary.turns.oldest_first() == []


def test_a_bare_pronoun_links_to_nobody_until_it_is_confirmed(life):
    entry, name = life.entries["2026-12-29"], life.pick("Bunny", "阿敏")
    assert entry.seq not in life.diary.insight.subjects.person(name, Scope.without_secrets()).seqs
    assert name in life.says("Any questions for me?", "有什么要问我的吗").text
    life.says("Yes", "是的")
    assert entry.seq in life.diary.insight.subjects.person(name, Scope.without_secrets()).seqs
    assert days_of(life.says("When did I last mention Bunny?", "我上次提到阿敏是什么时候")) == ["2026-12-29"]


def test_a_doubtful_nickname_is_asked_about_once(owner):
    owner.wrote("2026-12-01", "Lunch with Daniel.")
    owner.wrote("2026-12-02", "Rang Dan.")
    assert "same person" in owner.hears("Any questions for me?")
    assert "nothing to check" in owner.hears("No")
    assert len(owner.diary.insight.subjects.person("Dan", Scope.without_secrets()).seqs) == 1


def test_the_mood_of_a_period_is_computed_and_shown_by_its_entries(life):
    reply = life.says("How was my mood last year?", "我去年心情怎么样？")
    assert (
        life.pick("2 entries sounded glad, one entry sounded low", "两条日记听起来愉快，一条日记听起来低落")
        in reply.text
    )
    assert days_of(reply)[1] == "2025-04-20"
    assert days_of(life.says("And this month?", "那这个月呢"))[0] == "2026-12-30"


def test_a_topic_says_what_goes_with_the_good_and_the_bad_ones(life):
    text = life.says("How do I feel about business trips?", "我对出差是什么感觉？").text
    assert life.pick("in 4 entries", "有四条日记") in text
    assert life.pick("glad ones go with: Priya.", "愉快的那些里常有：小楠。") in text
    assert life.pick("low ones go with: Marcus.", "低落的那些里常有：张总。") in text


def test_moments_are_those_of_the_feeling_and_none_is_made_up(life):
    assert set(days_of(life.says("Moments that made me proud", "让我骄傲的时刻"))) == {
        "2025-12-31",
        "2026-12-30",
    }
    none = life.says("Moments that made me guilty", "让我内疚的时刻")
    assert (none.intent, none.sources) == ("question", [])


def test_this_spring_is_compared_with_the_one_before(life):
    reply = life.says("Compare this spring with last", "把今年春天和去年春天比一比")
    assert [day[:4] for day in days_of(reply)] == ["2026", "2025"]
    assert life.pick("Tom", "老王") in reply.text


def test_a_year_in_review_has_its_people_its_mood_and_its_months(life):
    text = life.says("Give me my year in review", "给我做个年度回顾").text
    assert all(
        part in text
        for part in life.pick(("most of", "out of 10", "gladdest"), ("最多的是", "满分十分", "心情最好"))
    )


def test_a_count_says_what_it_has_not_read(owner, monkeypatch):
    monkeypatch.setattr("daystone.insight.reader._IN_HASTE", 2)
    for day in range(1, 6):
        owner.wrote(f"2026-12-0{day}", "So happy.")
    assert "leaves out 3 entries" in owner.hears("How has my mood been this month?")


def test_a_correction_wins_and_teaches_later_entries_alone(life):
    diary = life.diary
    earlier = life.wrote("2026-11-01", "I cried at the station.", "在车站哭了。")
    entry = life.says("I cried at the school play.", "看孩子演出的时候哭了。").saved
    assert mood_of(diary, entry)[0] <= 4
    assert life.says("I wasn't sad, I was moved", "我不是难过，我是感动").intent == "command"
    later = life.says("I cried during the wedding.", "婚礼上哭了。").saved
    diary.insight.reader.read_again([earlier.seq, entry.seq])
    assert [mood_of(diary, it)[1] == ("moved",) for it in (earlier, entry, later)] == [False, True, True]


def test_a_correction_never_teaches_that_sad_means_something_else(owner):
    owner.says("I felt sad watching Nora sing.")
    owner.says("I wasn't sad, I was moved")
    alike, other = (
        owner.says(text).saved for text in ("Felt sad watching Nora sing again.", "I am sad about the cat.")
    )
    assert [mood_of(owner.diary, it)[1] for it in (alike, other)] == [("moved",), ("low",)]


def test_a_taught_word_is_read_so_but_not_when_it_is_denied(life):
    assert life.says("Wibbly means stressed", "咕噜就是压力大的意思").intent == "command"
    said, denied = (
        life.says(*it).saved
        for it in (("Wibbly all day.", "今天咕噜了。"), ("Not wibbly.", "今天没有咕噜。"))
    )
    assert mood_of(life.diary, said)[1] == ("stressed",)
    assert mood_of(life.diary, denied)[1] == ()


def test_the_two_languages_can_be_mixed_in_a_correction(owner):
    owner.wrote("2026-12-01", "老妈做了饭。")
    assert [owner.says(text).intent for text in ("老妈 is 妈妈", "裂开 means stressed")] == ["command"] * 2
    assert owner.diary.insight.teachings.values("meaning") == {"裂开": "stressed"}


def test_an_imported_mood_wins(owner):
    assert mood_of(owner.diary, owner.wrote("2026-12-01", "So happy.", marks=Marks(mood_score=2))) == (2, ())


def test_an_entry_gets_one_fitting_line_and_a_plain_one_gets_none(life):
    assert life.says("I am so proud of Nora.", "我很自豪。").text == life.pick(
        "Saved. That sounds like something to be proud of.", "记下了。这值得自豪。"
    )
    assert life.says("Bought stamps.", "买了邮票。").text == life.pick("Saved.", "记下了。")
    life.diary.choose({"fitting-replies": "off"})
    assert life.says("I am so proud of Nora.", "我很自豪。").text == life.pick("Saved.", "记下了。")


@pytest.mark.parametrize("piece", ["people", "moods", "topics"])
def test_what_is_switched_off_is_dropped_and_the_rest_stays(life, piece):
    life.diary.choose({piece: "off"})
    entry = life.entries["2026-05-03"]
    kinds = {subject.kind for subject in life.diary.insight.subjects.of(entry)}
    held = {
        "people": "person" in kinds,
        "moods": bool(mood_of(life.diary, entry)[0]),
        "topics": "activity" in kinds,
    }
    assert held == {name: name != piece for name in held}


def test_a_frequent_name_joins_the_word_list_until_it_is_taken_off(life):
    [name] = life.diary.insight.vocabulary.learnt()
    life.diary.insight.vocabulary.remove(name)
    assert life.diary.insight.vocabulary.learnt() == []


def test_an_afterthought_follows_its_entry_and_its_secrecy(life):
    question, entry = ("When did I bake bread?", "我什么时候包的饺子？"), life.entries["2026-05-20"]
    life.says(*question)
    added = life.says(
        "Add an afterthought: I still have her recipe.", "给这条补一句，她的配方我还留着。"
    ).saved
    assert life.says(*question).text.endswith(life.pick("“I still have her recipe.”", "“她的配方我还留着。”"))
    life.diary.entries.set_audience(entry, "secret")
    assert life.diary.entries.by_id(added.id, Scope.on_screen()).audience == "secret"


def test_a_portrait_is_kept_for_each_quarter_and_never_outlives_a_secret(owner):
    entries = [owner.wrote(f"2026-0{month}-0{day}", f"Went swimming with {name}. Onwards and upwards.")
               for month, name in ((2, "Priya"), (5, "Marcus")) for day in range(1, 7)]  # fmt: skip
    owner.rests()
    spring, winter = owner.diary.recaps.portraits.all()
    assert [[it.name for it in traits] for traits in (spring.people, winter.people)] == [
        ["Marcus"],
        ["Priya"],
    ]
    assert "Onwards and upwards" in [phrase.name for phrase in spring.phrases]
    assert "quarter before: Marcus." in owner.hears("Read my portrait")
    owner.diary.entries.set_audience(entries[-1], "secret")
    assert [portrait.first.month for portrait in owner.diary.recaps.portraits.all()] == [1]
    assert "quarter before: Marcus." in owner.hears("Read my portrait")


def test_a_plain_question_does_not_wait_for_unread_entries(life):
    for day in range(1, 21):
        text = life.pick(f"Walk number {day} with Priya.", f"和妈妈散步，第{day}次。")
        life.diary.entries.add(Utterance(text, life.pick("en", "zh"), at(f"2026-11-{day:02}T12:00")))
    life.says("What did I say about the pottery class?", "我上次体检是什么时候")
    assert life.diary.insight.reader.waiting() == 20
    assert life.says("Tell me about Priya", "跟我说说妈妈").sources
    assert life.diary.insight.reader.waiting() == 0
