import pytest

from daystone.diary.entry import Scope
from daystone.diary.sharing.profile import TOPICS
from tests.fakes import at


@pytest.fixture
def guest(life):
    for day, audience in (("2026-05-20", "family"), ("2026-10-04", "friends"), ("2026-12-30", "public")):
        life.diary.entries.set_audience(life.entries[day], audience)
    stand_in = life.owner.stand_in("friends")
    return lambda *both: stand_in.answer(stand_in.typed(life.pick(*both), at())).reply


def test_it_says_what_it_is_and_answers_in_the_first_person(life, guest):
    first = guest("When did you go to the coast?", "你什么时候去的海边？")
    assert first.text.startswith(life.pick("I am a stand-in", "我只是一个替身"))
    assert life.pick("4 October I said:", "我说：") in first.text
    assert guest("What did you do yesterday?", "你昨天做了什么？").text.startswith(
        life.pick("Yesterday I said", "昨天，我说")
    )
    assert life.pick("stand-in", "替身") in guest("Are you a real person?", "你是真人吗").text


def test_the_greeting_is_drawn_from_recent_shared_entries(life, guest):
    assert [str(entry.day) for entry in guest("Hello", "你好").sources] in (["2026-12-30"], ["2026-10-04"])


def test_friends_do_not_get_what_is_for_family(guest):
    assert guest("When did you bake bread?", "你什么时候包的饺子？").sources == []


@pytest.mark.parametrize(
    "both",
    [
        ("Delete that", "删掉这条"),
        ("Keep that secret", "这条保密"),
        ("I was here.", "到此一游。"),
        ("Remind me tomorrow to wave", "明天提醒我挥手"),
        ("Lock my diary", "把日记锁上"),
        ("Play the recording", "播放录音"),
        ("Leave guest mode", "退出访客模式"),
        ("Speak up", "大声一点"),
    ],
)
def test_a_guest_changes_nothing(life, guest, vault, both):
    guest("What did you do yesterday?", "你昨天做了什么？").text  # noqa: B018
    before = vault.database.value("SELECT total_changes()")
    reply = guest(*both)
    assert (life.pick("only answer questions", "只能回答问题") in reply.text, reply.locks) == (True, False)
    assert vault.database.value("SELECT total_changes()") == before


def test_the_interview_builds_a_profile_that_guests_get_only_once_it_is_shared(life, guest):
    assert life.says("Interview me", "采访我").awaits.needs_press
    life.says("I'm Ann.", "我叫安安。")
    life.says("Skip", "跳过")
    life.says("Stop", "停")
    assert life.pick("Where do you live", "你住在哪里") in life.says("Interview me", "采访我").text
    for topic in TOPICS[1:-1]:
        assert life.says(f"What a thing {topic} is?", f"这算什么{topic}呢？").saved
    assert life.says("Onwards and upwards.", "车到山前必有路。").awaits is None
    answers = life.diary.profile.answers(Scope.on_screen())
    assert tuple(answers) == TOPICS
    assert guest("What's your name?", "你叫什么名字").sources == []
    for topic in ("name", "expressions"):
        life.diary.entries.set_audience(answers[topic], "friends")
    assert answers["name"].text in guest("What's your name?", "你叫什么名字").text
    assert answers["expressions"].text in guest("Hello", "你好").text


def test_a_voice_can_neither_share_nor_start_guest_mode(life):
    entry = life.says("Bought stamps.", "买了邮票。").saved
    life.says("Share that with my family", "把这条分享给家人")
    life.says("Turn on guest mode", "打开访客模式")
    assert life.diary.entries.by_id(entry.id, Scope.on_screen()).audience == "owner"
    assert life.diary.guests.at_device() is None


def test_a_command_in_the_interview_is_obeyed_and_the_question_stays_open(owner):
    for text in ("Interview me", "Speak up", "Remind me at five to take my pills", "I'm Ann."):
        owner.hears(text)
    assert [it.text for it in owner.diary.profile.answers(Scope.on_screen()).values()] == ["I'm Ann."]
    assert len(owner.diary.reminders.open(at().time)) == 1


def test_neither_a_greeting_nor_a_card_picks_words_of_self_harm(life, guest):
    grave = life.wrote("2026-12-31", "Told Mum I want to die.", "跟妈妈说我不想活了。", audience="public")
    assert grave not in guest("Hello", "你好").sources
    assert grave not in life.says("Tell me about Mum", "跟我说说妈妈").sources
