"""Which entries count as a time that something was done."""

import pytest


@pytest.mark.parametrize(
    ("question", "done", "not_done"),
    [
        (
            "When did I last go to the gym?",
            "Went to the gym and I will be sore tomorrow.",
            "I never go to the gym.",
        ),
        (
            "When did I last go to the library?",
            "Missed the bus and walked to the library.",
            "Wanted to visit the library.",
        ),
        (
            "When did I last plant tulips?",
            "Planted tulips that will flower in April.",
            "Dreamt I planted tulips.",
        ),
        ("When did I last see the dentist?", "Saw the dentist.", "Dentist appointment is on Friday."),
        ("When was I last in Lisbon?", "Landed in Lisbon.", "Booked flights to Lisbon."),
        ("When did I last swim?", "Swam with Tom.", "Tom went swimming in the sea. I stayed dry."),
        ("When did I last see Mum?", "Had lunch with Mum.", "Mum phoned about her knee."),
        ("我上次爬香山是什么时候", "爬香山累得受不了。", "梦见去爬香山。"),
        ("我上次买火车票是什么时候", "买了下周的火车票。", "明天买火车票。"),
        ("我上次喝酒是什么时候", "和同事喝酒。", "今天没喝酒，也没抽烟。"),
        ("我游过几次泳", "去游泳了。", "老王去海里游泳了。"),
        ("我多久没见妈妈了", "陪妈妈吃饭。", "妈妈打电话来。"),
    ],
)
def test_the_last_time_is_one_that_took_place(owner, question, done, not_done):
    entry = owner.wrote("2026-03-01", done)
    owner.wrote("2026-06-01", not_done)
    assert owner.says(question).sources == [entry]


def test_someone_elses_journey_is_not_the_owners(owner):
    owner.wrote("2026-06-01", "Sarah came back from Japan.")
    assert owner.says("Have I ever been to Japan?").sources == []
    assert owner.says("Has Sarah been to Japan?").sources


def test_how_long_ago_counts_from_the_day_that_the_entry_names(owner):
    owner.wrote("2026-12-01", "Last Saturday we climbed Snowdon.")
    assert "18 days ago" in owner.says("How long ago did I climb Snowdon?", now="2026-12-16").text


def test_several_times_in_a_day_are_each_counted(owner):
    for hour in (8, 11, 15):
        owner.wrote(f"2026-12-01T{hour:02}:00", "Had a coffee.")
    assert "in 3 entries, on one day" in owner.says("How many times did I have coffee?").text


@pytest.mark.parametrize(
    ("question", "index"),
    [
        ("Did I swim before April?", 0),
        ("When did I first swim after March 6th?", 1),
        ("四月之前我游过泳吗", 0),
    ],
)
def test_before_and_after_leave_out_the_time_that_they_name(owner, question, index):
    entries = [owner.wrote(day, "Went for a swim. 游泳了。") for day in ("2026-03-05", "2026-04-20")]
    assert owner.says(question).sources == [entries[index]]
