import pytest

ENTRIES = {
    "plan": ("2026-03-30", "I want to try the guitar one day."),
    "lesson": ("2026-04-12", "First guitar lesson. My fingertips hurt."),
    "key": ("2026-06-09", "Left the spare key with Mr Chen."),
    "swim": ("2026-06-27", "Swam at the coast with Catherine."),
    "swim-again": ("2026-07-04", "Went swimming before work."),
    "no-swim": ("2026-07-11", "Didn't go swimming, too cold."),
    "song": ("2026-10-04", "Played a whole song on the guitar."),
    "strings": ("2026-11-01", "Bought strings for the guitar."),
    "key-moved": ("2026-11-20", "Aunt Jo is looking after the spare key."),
    "tree": ("2026-12-05", "Bought the Christmas tree."),
    "钥匙": ("2026-02-01", "備用鑰匙放在隔壁陳叔那裡了。"),
    "出差": ("2026-05-01", "去深圳出了一趟差，眼睛很疼。"),
    "面包": ("2026-08-01", "和王晓明一起烤面包。"),
}


@pytest.fixture
def ask(owner):
    for ref, (time, text) in ENTRIES.items():
        owner.wrote(time, text, ref=ref)
    return owner.says


@pytest.mark.parametrize(
    ("question", "ref"),
    [
        ("Who has the spare key?", "key-moved"),
        ("where did i leave the spare key", "key-moved"),
        ("Who had the spare key in June?", "key"),
        ("When did I first play the guitar?", "lesson"),
        ("When did I last play the guitar?", "song"),
        ("When did I last go swimming?", "swim-again"),
        ("When did I go to the seaside?", "swim"),
        ("When did I see Kathryn?", "swim"),
        ("When did I buy the Christmas tree?", "tree"),
        ("What was my first entry?", "钥匙"),
        ("备用要是在哪儿", "钥匙"),
        ("钥匙是不是在陈书那里", "钥匙"),
        ("我上次出差是什么时候", "出差"),
        ("我什麼時候烤過麵包", "面包"),
        ("我什么时候见过王小明", "面包"),
    ],
)
def test_the_right_entry_leads(ask, question, ref):
    assert [entry.ref for entry in ask(question).sources][:1] == [ref]


@pytest.mark.parametrize(
    "question",
    [
        "When did I go to Paris?",
        "When was my first piano lesson?",
        "When did I sell the guitar?",
        "When did I swim with Tom?",
        "Did I play the guitar in August?",
        "我什么时候去上海出差的",
        "我的眼镜在哪儿",
    ],
)
def test_what_the_diary_does_not_hold_is_declined(ask, question):
    answer = ask(question)
    assert (answer.intent, answer.sources) == ("question", [])
    assert not any(text in answer.text for _, text in ENTRIES.values())


def test_a_count_leaves_out_what_did_not_happen_and_says_so(ask):
    assert ask("How many times did I go swimming?").text.startswith(
        "That comes up on 2 days. I left out one entry"
    )


def test_how_long_ago_is_computed(ask):
    assert "That was 26 days ago." in ask("How long ago did I buy the tree?").text
    assert "那是八个月前的事" in ask("我上次出差是多久以前", now="2027-01-01T12:00").text


def test_a_plan_is_never_told_as_the_last_time(owner):
    owner.wrote("2026-01-01", "I will go skiing next week.")
    assert owner.says("When did I last go skiing?").text.startswith("The closest I have")


def test_from_a_long_entry_only_the_part_that_answers_is_quoted(owner):
    padding = "The meeting dragged on for hours and nothing was decided. " * 12
    owner.wrote("2026-01-01", f"{padding}A kingfisher flew past the window. {padding}")
    assert owner.says("When did I see a kingfisher?").text.endswith("“A kingfisher flew past the window.”")


def test_words_far_apart_in_one_entry_do_not_make_an_answer(owner):
    owner.wrote(
        "2026-01-01",
        "Sold the piano. " + "The meeting dragged on for hours and hours. " * 12 + "Rode my bike.",
    )
    assert owner.says("When did I sell my bike?").sources == []


def test_past_the_limit_of_close_reading_the_ends_are_still_exact_and_a_count_is_not_claimed(
    owner, monkeypatch
):
    monkeypatch.setattr("daystone.search.search.MOST_READ_CLOSELY", 16)
    entries = [owner.wrote(f"2026-01-{day:02}", f"Yoga, session {day}.") for day in range(1, 31)]
    assert owner.says("When did I first do yoga?").sources == entries[:1]
    assert owner.says("When did I last do yoga?").sources == entries[-1:]
    assert "some 30 entries" in owner.says("How many times did I do yoga?").text


def test_replies_and_questions_never_become_memories(ask, owner):
    ask("When did I go to Paris?")
    assert ask("When did I go to Paris?").sources == []
    assert len(owner.diary.turns.oldest_first()) == 2


@pytest.mark.parametrize(
    ("text", "question", "must_be_heard"),
    [
        ("I had a horrible dream. Dad died in the ambulance.", "When did Dad die?", "dream"),
        ("The wifi password is falcon. No wait, it is heron.", "What is the wifi password?", "heron"),
        ("The doctor thought it was cancer. It is not, the scan was clear.", "Do I have cancer?", "clear"),
        ("Priya rang with her news. Got promoted to director.", "When did I get promoted?", "Priya"),
        ("车停在B2层。不对，是B3层。", "车停在哪", "B3"),
    ],
)
def test_a_quote_from_a_long_entry_keeps_what_would_change_its_meaning(owner, text, question, must_be_heard):
    padding = (
        "The meeting dragged on for hours and hours. " if text.isascii() else "会议开了很久很久也没有结果。"
    )
    owner.wrote("2026-12-01", padding * 8 + text + " " + padding * 8)
    assert must_be_heard in owner.says(question).text
