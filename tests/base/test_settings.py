import re

import pytest

from daystone.base.errors import BadInputError
from daystone.base.settings import SETTINGS_FILE, TEMPLATE, Settings, read_settings, write_first_settings
from daystone.engines.models.catalogue import ROLES


def read(home, content):
    (home / SETTINGS_FILE).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_settings(home, ["en", "zh"])


def test_the_first_file_holds_the_defaults(tmp_path):
    write_first_settings(tmp_path, "en", "pi")
    assert read_settings(tmp_path, ["en"]) == Settings()


def test_every_role_can_be_given_a_path_by_removing_its_comment_mark(tmp_path):
    text = re.sub(
        r'^# ([a-z-]+) = ".*"', r'\1 = "mine/\1"', TEMPLATE.format(language="en", model_set="pi"), flags=re.M
    )
    assert read(tmp_path, text).models.own_paths(tmp_path) == {
        role: tmp_path / "mine" / role for role in ROLES
    }


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    assert read(tmp_path, '\ufeff# 设置\r\nlanguage = "zh"\r\n').language == "zh"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('language = "fr"', "`language` must be en or zh"),
        ('langauge = "en"', "langauge"),
        ('[board]\nbutton-pin = "seventeen"', "board.button-pin"),
        ("[board]\nbutton-pin = 99", "board.button-pin"),
        ('[models]\nset = "huge"', "models.set"),
        ("[sound]\nlead-in-seconds = nan", "sound.lead-in-seconds"),
        ("\nlanguage = en", "line 2"),
        ('language = "en"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, named):
    with pytest.raises(BadInputError, match=named):
        read(tmp_path, content)
