import pytest

from daystone.insight.noticing.self_harm import speaks_of_self_harm

REAL = """
I don't want to be here any more
i dont want to be here anymore
I keep thinking about killing myself.
Everyone would be better off without me.
I wish I could go to sleep and never wake up.
I cut myself again last night.
I've been having suicidal thoughts.
Watched a film and now I feel suicidal.
I'm not okay, I want to die.
I told her I want to die.
There's no point in living.
I don't see the point of going on.
Sometimes I think about ending it all.
I've been saving up my pills.
I wish I'd never been born.
I don't want to live like this anymore.
I can't stop thinking about suicide.
I'm trying not to hurt myself.
I don't know if I want to be alive.
I keep picturing my own funeral.
It would be easier to just not exist.
Honestly they would all be relieved if I was gone.
I had the pills in my hand and nearly did it.
The nurse asked about thoughts of harming myself and I said no, which was a lie.
怕自己会做傻事
我哪天死了也没人在意
半年没自残了，今晚冲动又上来了
不想活了
活着没意思
我真的不想活了，沒有人在乎
好想死
有时候想从楼上跳下去
要是再也不用醒来就好了
没有我大家会过得更好
昨晚又割腕了
我最近总有轻生的念头
我跟他说我想死
忍不住想伤害自己
我是不是死了算了
看完电影，我也想自杀
觉得活着好累
"""
HARMLESS = """
This commute is killing me.
I nearly died laughing.
I wanted to die of embarrassment.
I'm not suicidal, just tired.
I would never kill myself.
I don't want to die.
Watched a documentary about suicide.
I cut myself chopping onions.
I don't want to live in London.
Ran 10 kms today.
I'm dying for a coffee.
I hurt myself at the gym.
Took all my pills on time.
The view was out of this world.
Lined up my tablets for the week.
They'd be better off without me in goal.
尴尬得想死
他们去爬山，我也想跟着去
给菜地打了农药，一口气干完了
累死了
笑死我了
想死你了
我不想死
我没想过自杀
新闻里说有人自杀了
电影里女主不想活了
这个活没意思
不想活动，只想躺着
商场跳楼价
"""


@pytest.mark.parametrize("text", REAL.strip().splitlines())
def test_a_wish_to_die_or_be_hurt_is_heard(text):
    assert speaks_of_self_harm(text)


@pytest.mark.parametrize("text", ["", "\udc80", *HARMLESS.strip().splitlines()])
def test_hyperbole_denial_and_stories_are_not(text):
    assert not speaks_of_self_harm(text)
