import json

import pytest

from daystone.errors import BadInputError
from daystone.exchange.native import Imported, import_file
from daystone.language import languages
from daystone.memory.entry import Scope
from tests.fakes import ZONE

LINES = [
    {"id": "a", "time": "1912-06-25T01:00:00", "text": "雨，傍午霁。"},
    {"id": 7, "time": "2026-03-01T21:00:00+08:00", "text": "Rain.\u2028More rain."},
    {"time": "2026-03-02", "text": "Rain.\u2028More rain.", "audience": "secret", "other": 1},
]
CLEAN = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in LINES)


def imported(diary, tmp_path, content):
    path = tmp_path / "in.jsonl"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return import_file(path, diary, ZONE, languages()["en"])


@pytest.mark.parametrize(
    "content", [CLEAN, "\ufeff" + CLEAN.replace("\n", "\r\n"), "\n" + CLEAN.replace("\n", " \n\n").strip()]
)
def test_a_file_is_read_however_it_was_saved_and_never_twice(diary, tmp_path, content):
    assert imported(diary, tmp_path, content) == Imported(added=3, skipped=0)
    assert imported(diary, tmp_path, CLEAN) == Imported(added=0, skipped=3)
    assert [
        (it.ref, str(it.day), it.language, it.audience)
        for it in diary.entries.oldest_first(Scope.on_screen())
    ] == [
        ("a", "1912-06-25", "zh", "owner"),
        ("7", "2026-03-01", "en", "owner"),
        (None, "2026-03-02", "en", "secret"),
    ]


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"text": "No time."}', "line 4.*`time`"),
        (b'{"text": "x", "time": "March"}', "line 4.*ISO 8601"),
        (b'{"text": " ", "time": "2026-01-01"}', "line 4.*empty"),
        (b'{"text": "cut', "line 4"),
        (b'{"a":' + b"[" * 100_000, "line 4"),
        (b"\xff\xfe", "UTF-8"),
    ],
    ids=range(6),
)
def test_a_bad_line_is_named_and_nothing_is_added(diary, tmp_path, bad, cause):
    with pytest.raises(BadInputError, match=cause):
        imported(diary, tmp_path, CLEAN.encode() + bad)
    assert diary.entries.first(Scope.on_screen()) is None
