import json
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from daystone.base.errors import BadInputError
from daystone.base.moment import Moment
from daystone.diary.entry import Marks, Scope, Utterance
from daystone.exchange.escaping import as_markdown
from daystone.exchange.exporting import Export, format_for
from daystone.exchange.plain import from_markdown
from daystone.vault.keys import RootKey
from daystone.vault.vault import Vault
from daystone.whole_diary import Diary
from tests.conftest import PASSPHRASE
from tests.exchange.importing import imported, read
from tests.fakes import at

TEXTS = st.text(min_size=1, max_size=30).filter(str.strip)
ZONES = [UTC, ZoneInfo("Asia/Shanghai"), ZoneInfo("Europe/London"), timezone(-timedelta(hours=3, minutes=30))]
MOMENTS = st.builds(
    lambda time, zone, trusted: Moment(
        time.replace(tzinfo=zone), str(zone), *([] if trusted else [False, "boot", 1.5])
    ),
    st.datetimes(datetime(1600, 1, 1), datetime(2100, 1, 1)),
    st.sampled_from(ZONES),
    st.booleans(),
)
MAYBE = st.none() | TEXTS
UTTERANCES = st.builds(
    Utterance,
    TEXTS,
    st.sampled_from(["en", "zh"]),
    MOMENTS,
    heard_by=st.sampled_from([None, "whisper"]),
    settled=st.booleans(),
    audience=st.sampled_from(["secret", "owner", "public"]),
    ref=MAYBE,
    back_dated=st.booleans(),
    marks=st.builds(
        Marks,
        st.lists(TEXTS, max_size=2).map(tuple),
        st.booleans(),
        MAYBE,
        st.none() | st.integers(1, 10),
        MAYBE,
    ),
)
TRICKY = (
    "Bought 2 * 3 *\n[2020-01-01 10:00] not a date\n# no heading <script>x</script> ![a](http://b) [[c]] 妈妈"
)


def new_diary(home):
    Vault(home).create(root := RootKey.generate(), PASSPHRASE)
    return Diary(vault := Vault(home).open(root), None), vault


def whole(diary, vault):
    columns = [name for _, name, *_ in vault.database.rows("PRAGMA table_info(entries)")]
    kept = sorted(set(columns) - {"seq", "import_id", "uncorrected", "original"})
    rows = vault.database.rows(
        f"SELECT {', '.join(kept)}, uncorrected NOT NULL, iif(uncorrected IS NULL, original, NULL)"
        " FROM entries ORDER BY id"
    )
    return rows, {it.id: diary.recordings.read(it.id) for it in diary.entries.select("heard_by NOT NULL")}


@settings(max_examples=40)
@given(st.lists(st.tuples(UTTERANCES, MAYBE), min_size=1, max_size=5))
def test_the_native_format_loses_nothing(tmp_path_factory, entries):
    folder = tmp_path_factory.mktemp("round")
    (diary, vault), (other, other_vault) = new_diary(folder / "a"), new_diary(folder / "b")
    with closing(vault.database), closing(other_vault.database):
        for said, correction in entries:
            entry = diary.entries.add(said)
            if said.heard_by:
                diary.recordings.store(said.id, b"OggS" + said.id.encode())
            if correction:
                diary.entries.correct(entry, f"{entry.text} {correction}", "en")
        Export(diary, Scope.on_screen()).write(folder / "out.jsonl", "native")
        assert imported(other, other_vault, folder / "out.jsonl") == len(entries)
        assert whole(other, other_vault) == whole(diary, vault)
        assert imported(diary, vault, folder / "out.jsonl") == 0


@pytest.fixture
def kept(diary):
    diary.entries.add(Utterance(TRICKY, "en", at("2026-07-01T00:30"), marks=Marks(("home",), mood="good")))
    diary.entries.add(
        Utterance("Rain. All day.", "en", at("2026-07-01T21:00+08:00"), marks=Marks(starred=True))
    )
    spoken = diary.entries.add(Utterance("下雨了。在家。", "zh", at("1965-03-01T09:00"), heard_by="fake"))
    diary.recordings.store(spoken.id, b"OggS")
    diary.scribe.trash(diary.entries.add(Utterance("Regretted.", "en", at())), at())
    return list(diary.entries.oldest_first(Scope.on_screen()))


@pytest.mark.parametrize(
    ("name", "chosen"),
    [("notes", None), ("a.zip", None), ("a.json", "dayone"), ("a.journal", None), ("a.json", "jrnl")],
)
def test_every_other_format_reads_back_and_is_private(diary, vault, kept, tmp_path, name, chosen):
    (out := tmp_path / "out").mkdir()
    Export(diary, Scope.on_screen()).write(out / name, format_for(out / name, chosen))
    back = [said for said, _ in read(out / name).entries]
    assert [f"{it.moment.time:%F %R}" for it in back] == [f"{it.moment.time:%F %R}" for it in kept]
    assert ["".join(it.text.split()) for it in back] == ["".join(it.text.split()) for it in kept]
    assert [(it.marks.tags, it.marks.starred) for it in back] == [
        (it.marks.tags, it.marks.starred) for it in kept
    ]
    assert imported(diary, vault, out / name) == 0
    assert [path for path in out.rglob("*") if path.stat().st_mode & 0o077] == []
    assert [path.name for path in out.iterdir()] == [name]
    with pytest.raises(BadInputError, match="exists"):
        format_for(out / name, chosen)


@given(
    st.lists(
        st.sampled_from([*"ab1.)*_`[]()<>!#-+=~|$%&;:\\ \n妈", "    ", "http://a", "&amp;", "<b>"]),
        max_size=20,
    ).map("".join)
)
def test_in_markdown_an_entry_is_only_text(text):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(as_markdown(text))
    inline = [child for token in tokens for child in token.children or []]
    assert {token.type for token in [*tokens, *inline]} <= {
        "paragraph_open",
        "paragraph_close",
        "inline",
        "text",
        "softbreak",
    }
    assert "".join(token.content for token in inline).replace(" ", "") == "".join(text.split())
    assert from_markdown(as_markdown(text)).text.split() == text.split()


def test_a_failed_export_leaves_nothing_and_a_damaged_recording_costs_no_text(diary, kept, tmp_path):
    (out := tmp_path / "out").mkdir()
    with pytest.raises(ZeroDivisionError):
        Export(diary, Scope.on_screen(), lambda _: 1 / 0).write(out / "a.jsonl", "native")
    assert list(out.iterdir()) == []
    diary.recordings.erase(kept[0].id)
    done = Export(diary, Scope.on_screen()).write(out, "markdown")
    assert (done.damaged, len(list(out.glob("*/*.md")))) == ([kept[0].id], 3)


EXPORTS = [
    ("notes", "markdown"),
    ("a.jsonl", "native"),
    ("a.zip", "dayone"),
    ("a.json", "dayone"),
    ("a.journal", "jrnl-text"),
    ("a.json", "jrnl"),
]


def all_that_is_written(diary, scope, path, chosen):
    """Every name and every byte, in lower case."""
    path.parent.mkdir()
    Export(diary, scope).write(path, chosen)
    if path.suffix == ".zip":
        return zipfile.ZipFile(path).read("Daystone.json").lower()
    files = (each for each in path.parent.rglob("*") if each.is_file())
    return b" ".join(bytes(each.relative_to(path.parent)) + each.read_bytes() for each in files).lower()


@pytest.mark.parametrize(("name", "chosen"), EXPORTS)
def test_no_export_has_what_was_corrected_out(diary, vault, saved, tmp_path, name, chosen):
    imported(diary, vault, saved("2024-03-05 Quarrel.md", "**Rain** all day. Kissed Sam. #affair #rain"))
    diary.scribe.add(Utterance("Sun. Owe Nora money.", "en", at()))
    for entry, text in zip(
        diary.entries.oldest_first(Scope.on_screen()), ("Rain all day.", "Sun."), strict=True
    ):
        diary.scribe.correct(entry, text)
    written = all_that_is_written(diary, Scope.on_screen(), tmp_path / "out" / name, chosen)
    words = (b"rain all day", b"sun.", b"quarrel", b"kissed", b"affair", b"nora")
    assert [word for word in words if word in written] == [b"rain all day", b"sun."]


def test_a_correction_costs_neither_the_owners_tag_nor_their_id(diary, tmp_path):
    typed = Utterance("Went to work.", "en", at(), marks=Marks(("work",)))
    for said in (typed, Utterance("Ran 7 miles.", "en", at(), ref="7", imported=True)):
        diary.scribe.correct(diary.scribe.add(said), "Rain.")
    Export(diary, Scope.on_screen()).write(tmp_path / "a.jsonl", "native")
    marks = [(said.marks.tags, said.ref) for said, _ in read(tmp_path / "a.jsonl").entries]
    assert marks == [(("work",), None), ((), "7")]


@pytest.mark.parametrize(("name", "chosen"), EXPORTS)
def test_a_secret_is_written_only_if_asked_for_and_comes_back_secret(diary, tmp_path, name, chosen):
    marks = Marks(("hush1",), mood="hush2", original="hush3")
    secret = Utterance(
        "hush4", "en", at("2011-11-11T11:11"), heard_by="a", audience="secret", ref="hush5", marks=marks
    )
    diary.recordings.store(diary.scribe.add(secret).id, b"OggS hush6")
    diary.scribe.add(Utterance("Rain.", "en", at()))
    written = all_that_is_written(diary, Scope.without_secrets(), tmp_path / "out" / name, chosen)
    assert [it for it in (b"rain", b"hush", b"2011-11", secret.id.encode()) if it in written] == [b"rain"]
    all_that_is_written(diary, Scope.on_screen(), tmp_path / "all" / name, chosen)
    assert [said.audience for said, _ in read(tmp_path / "all" / name).entries] == ["secret", "owner"]


@pytest.mark.parametrize("mark", [{"corrected": True}, {"uncorrected": "Rein."}])
def test_no_recogniser_writes_over_a_correction_that_was_imported(diary, vault, saved, mark):
    saved("a.opus", "OggS")
    line = {"time": "2024-03-05", "text": "Rain.", "recording": "a.opus", "settled": False, **mark}
    imported(diary, vault, saved("a.jsonl", json.dumps(line)))
    assert diary.entries.heard_in_haste() is None
    diary.scribe.rehear(diary.entries.first(Scope.on_screen()), "Reign.", "en", "careful")
    assert diary.entries.first(Scope.on_screen()).text == "Rain."


@pytest.mark.real
def test_jrnl_itself_reads_the_journal_and_makes_the_same_json_of_it(diary, kept, tmp_path):
    for name, chosen in (("a.journal", "jrnl-text"), ("a.json", "jrnl")):
        Export(diary, Scope.on_screen()).write(tmp_path / name, chosen)
    config = {"journals": {"default": str(tmp_path / "a.journal")}, "encrypt": False, "version": "v4.6"}
    config |= {"timeformat": "%F %r", "tagsymbols": "#@", "highlight": False, "linewrap": 79, "editor": ""}
    config |= {"default_hour": 9, "default_minute": 0, "template": False, "indent_character": "|"}
    config |= {"colors": dict.fromkeys(("body", "date", "tags", "title"), "none")}
    (tmp_path / "jrnl.yaml").write_text(yaml.safe_dump(config))
    command = [
        Path(sys.prefix) / "jrnl/bin/jrnl",
        "--config-file",
        tmp_path / "jrnl.yaml",
        "--format",
        "json",
    ]
    theirs = json.loads(subprocess.check_output(command, env={"HOME": str(tmp_path), "LANG": "C.UTF-8"}))
    # Only the two marks that keep jrnl from seeing a star and a date in the text.
    theirs = json.loads(json.dumps(theirs).replace("\\u2060", "").replace("\\n [", "\\n["))
    ours = json.loads((tmp_path / "a.json").read_text())
    for field in ("date", "time", "starred", "tags"):
        assert [it[field] for it in theirs["entries"]] == [it[field] for it in ours["entries"]]
    assert ["".join((it["title"] + it["body"]).split()) for it in theirs["entries"]] == [
        "".join((it["title"] + it["body"]).split()) for it in ours["entries"]
    ]
    assert theirs["tags"] == ours["tags"] == {"@home": 1}
