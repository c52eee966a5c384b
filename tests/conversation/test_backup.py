from datetime import timedelta

import pytest

from daystone.backup.address import Access
from daystone.conversation.routing.router import routes
from daystone.text.language import language_of, languages
from tests.fakes import at


def backed_up(owner, *days_ago):
    for number, days in enumerate(days_ago):
        then = (at().time - timedelta(days=days)).timestamp()
        owner.session.targets.add(Access(f"/disk{number}"), True, "folder", then)
        owner.session.targets.update(owner.session.targets.all()[-1].id, succeeded=then)


@pytest.mark.parametrize(
    ("skill", "texts"),
    [
        (
            "back-up",
            [
                "Backup now.",
                "Please back up my diary",
                "Can you make a backup?",
                "马上备份一下",
                "请帮我把日记备份一下。",
            ],
        ),
        (
            "last-backup",
            [
                "When did you last back up?",
                "Is my diary backed up?",
                "上一次备份是哪天？",
                "我的日记备份了吗？",
            ],
        ),
        ("entry", ["I had to back up the car.", "Made a backup of my laptop today.", "今天给手机做了备份。"]),
        ("question", ["When did I back up my laptop?", "我什么时候给手机做的备份？"]),
    ],
)
def test_what_is_about_the_backup_and_what_is_not(skill, texts):
    names = [
        routes(text, language_of(text, languages()["en"]), at().diary_day)[0].skill.name for text in texts
    ]
    assert names == [skill] * len(texts)


def test_with_no_target_it_promises_nothing(owner):
    assert "No backup is set up" in owner.says("Back up now").text
    assert "还没有设置备份" in owner.says("上次备份是什么时候？").text
    assert owner.says("Planted a tree.").text == "Saved."


def test_asking_for_one_and_after_the_last(owner):
    backed_up(owner, 1)
    assert (
        owner.says("When was my last backup?").text
        == "Your last backup was at 8:00 pm on Wednesday 30 December 2026."
    )
    assert "12月30日" in owner.says("上次备份是什么时候？").text
    assert "开始备份" in owner.says("现在备份").text
    assert owner.session.targets.all()[0].requested


def test_after_three_days_a_reply_says_so_until_it_has_been_heard_and_then_once_a_day(owner):
    backed_up(owner, 2.9)
    assert owner.hears("Planted a tree.") == "Saved."
    assert "no backup for more than three days" in owner.says("Staked it.", "2027-01-01T08:00").text
    assert "no backup for more than three days" in owner.hears("Watered it.", "2027-01-01T09:00")
    assert owner.hears("Watered it again.", "2027-01-01T19:00") == "Saved."
    assert "三天多没有备份" in owner.hears("今天下雨了。", "2027-01-02T09:00")


def test_one_good_target_does_not_hide_a_dead_one(owner):
    backed_up(owner, 0, 5)
    assert "One of your backup places" in owner.says("When was my last backup?").text
