"""Which words reach which skill, and that entries stay entries."""

import time
from pathlib import Path

import pytest

from daystone.conversation.routing.router import routes
from daystone.conversation.skill import ENTRY, QUESTION
from daystone.text.language import language_of, languages
from tests.benchmarks.diaries import read_lines
from tests.benchmarks.requests import TODAY
from tests.reminders.asking import rows

SETS = Path(__file__).parents[1] / "benchmarks" / "sets"

# What is said | the skill | its groups
WORDINGS = """
Fill me in on Aunt Dee. | person | who=aunt dee
Can I get a rundown on my boss, from what I've told you? | person | who=my boss
Have I been down a lot this week? | mood |
Am I happy when I'm cooking? | feel-about | topic=cooking
What effect does travel have on my mood? | feel-about | topic=travel
what are some things that got me excited | moments | feeling=excited
Put this year next to last year for me. | compare |
I want my end-of-year wrap-up. | recap |
You said I sounded lonely, but I was peaceful. | correct-feeling | wrong=lonely, right=peaceful
Actually I was more nervous than excited. | correct-feeling | right=nervous, wrong=excited
In my family, verklempt means moved. | teach-word | words=verklempt, feeling=moved
Mike is just short for Michael, same guy. | same-person | nickname=mike, name=michael
I love that one, please keep it. | keep-memory |
That wasn't a big deal, set it to everyday. | set-tier | tier=everyday
Oh no, not that day. I can't handle it. | cannot-face |
Skip it, doesn't interest me. | not-interested |
Put the memories I shelved back in the mix. | unshelve |
Stop mentioning Tom, we broke up. | mute | who=tom
Leave my mother out of it from now on. | mute | who=my mother
You can mention Tom again, we've made up. | unmute | who=tom
Add a P.S. to that, she said yes. | afterthought | thought=she said yes
Ease up on the memories. | offer-less |
I'd love to hear memories more often. | offer-more |
Only bring up old stuff when I ask. | offer-nothing |
Erase all of 2023 but the best. | clean-up | what=all of 2023 but the best
Which reminders are still pending? | reminders |
Bump the pharmacy one to next week. | move-reminder | change=the pharmacy one to next week
Take the trash reminder off the list. | cancel-reminder | which=the trash reminder
I'm in the middle of something, come back in fifteen. | snooze | until=in fifteen
What gift ideas did I write down? | notes | tag=gift
I'm allergic to penicillin, remember that. | remember | fact=i'm allergic to penicillin
Forget my locker number. | forget-fact | about=my locker number
Read back the stuff I told you to keep in mind. | facts |
I'm up. What do I need to know today? | brief |
Can you call my sister? | cannot |
What could I say in an anniversary card to Beth? | draft | who=beth
My in-laws are here, be discreet. | guest-mode |
我平时是怎么说李姐的？ | person | who=李姐
我上個月整體心情好嗎？ | mood |
加班这事儿对我心情影响大吗？ | feel-about | topic=加班
挑几件我最兴奋的事说说。 | moments | feeling=兴奋
这周和上周哪个更糟？ | compare |
给我出一份年度报告。 | recap |
你记成焦虑了，其实是期待。 | correct-feeling | wrong=焦虑, right=期待
我要是讲美滋滋，你就当我是高兴。 | teach-word | words=美滋滋, feeling=高兴
把李姐和李红梅合到一块儿。 | same-person | nickname=李姐, name=李红梅
别把这一条弄丢了啊。 | keep-memory |
把它从重要降成日常。 | set-tier | tier=日常
不要讲这段，我会哭的。 | cannot-face |
没劲，换一个。 | not-interested |
把封存的回忆解开。 | unshelve |
以后别提老王，我们闹翻了。 | mute | who=老王
二叔不用屏蔽了。 | unmute | who=二叔
在那条下面写上，一年后我考上了。 | afterthought | thought=一年后我考上了
回忆推得太频繁了。 | offer-less |
前年的记录全清掉，难忘的留下。 | clean-up | what=前年的记录全清掉难忘的留下
还有几个提醒没响？ | reminders |
不是三点，改成三点半叫我。 | move-reminder | change=改成三点半叫我
周六不用叫我了。 | cancel-reminder | which=周六
手上有活儿，过一刻钟再响。 | snooze | until=过一刻钟
念一下副业标签下的笔记。 | notes | tag=副业
读书标签里有什么？ | notes | tag=读书
我不喝酒，这点你得知道。 | remember | fact=我不喝酒
之前让你记的鞋码作废。 | forget-fact | about=鞋码
你了解我哪些习惯和情况？ | facts |
早安，今天什么情况？ | brief |
帮我给老王打个电话。 | cannot |
阿杰住院了，帮我编一段慰问的话。 | draft | who=阿杰
有外人在，嘴严一点。 | guest-mode |
"""

ABOUT_THE_PAST = """
What was the weather like last Tuesday?
Did it rain in Porto?
What did the doctor tell me to remember?
What did I write in Mum's card?
Did I run more this year than last year?
What did Tom remind me about?
上周二天气怎么样？
4月30号的天气如何？
医生让我记住什么？
我给妈妈写了什么？
昨天谁提醒我带伞的？
"""

# Each begins like a guess whose skill would find something to act on.
LOOK_ALIKES = """
Put the bins out tonight.
Put the alarm clock on the other side of the room.
Clear reminder that I'm getting old.
Don't mention Tom to Mum tomorrow.
Tom goes by bus.
Tom is short for his age.
I can't face the gym.
That was a boring lecture.
今天闹钟提前响了。
我把闹钟关了，又睡了一小时。
妈妈提醒我提前出门。
张班长表示满意。
老王又叫外卖。
别说老王了，连我都没想到。
"""


def routed(text):
    return routes(text, language_of(text, languages()["en"]), TODAY)


def is_taken(text):
    """By a request, though the plain rules would have kept it."""
    found = routed(text)
    return found[-1].skill.name == ENTRY and not all(it.skill.is_guess for it in found[:-1])


@pytest.mark.parametrize(("text", "skill", "groups"), rows(WORDINGS))
def test_a_request_reaches_its_skill_with_its_words(text, skill, groups):
    found = next(it for it in routed(text) if it.skill.name == skill or not it.skill.is_guess)
    said = ", ".join(f"{name}={words}" for name, words in found.slots.items() if name != "plainly")
    assert (found.skill.name, said) == (skill, groups)


@pytest.mark.parametrize("text", ABOUT_THE_PAST.strip().splitlines())
def test_a_question_about_the_past_is_left_alone(text):
    assert next(it for it in routed(text) if not it.skill.is_guess).skill.name == QUESTION


def test_a_look_alike_is_kept_when_there_is_something_to_act_on(owner):
    for text in ("Argued with Tom.", "Lunch with Tom and Mum.", "和老王吃饭。", "Baked bread."):
        owner.wrote("2026-05-20", text)
    owner.hears("Remind me every Monday at 8 to put the bins out")
    for text in LOOK_ALIKES.strip().splitlines():
        owner.hears("When did I bake bread?")
        assert owner.says(text).intent == ENTRY, text


@pytest.mark.parametrize("files", ["*/*-entries.jsonl", "*/*-turns.jsonl", "readings-*", "requests-*"])
def test_no_entry_of_the_sets_reaches_a_request_that_is_no_guess(files):
    lines = [line for file in sorted(SETS.glob(files)) for line in read_lines(file)]
    entries = [line["text"] for line in lines if line.get("want", line.get("intent", ENTRY)) == ENTRY]
    assert entries
    assert not list(filter(is_taken, entries))


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_no_pattern_is_slow_on_words_that_repeat(language):
    every = language.wordings.values()
    assert all(map(list, every)), "each is compiled before the time is taken"
    for text, *_ in rows(WORDINGS):
        words = text.lower()[:-1] + language.about.space
        start = time.process_time()
        for repeated in (words * 600, words[:8] * 600):
            for templates in every:
                list(templates.slots(repeated[:600]))
        assert time.process_time() - start < 0.1, text
