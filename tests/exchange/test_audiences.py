"""Who an imported entry is for. In doubt it is secret, and the owner is told."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from daystone.diary.entry import AUDIENCES, Scope
from tests.exchange.importing import imported, read

WORDS = "The safe code is 4821."


def caveat(header, opening="---", closing="---"):
    return "2024-03-05.md", f"{opening}\n{header}\n{closing}\n{WORDS}\n"


def line(**members):
    return "a.jsonl", json.dumps({"time": "2024-03-05", "text": WORDS, **members})


def day_one(**members):
    return "a.json", json.dumps({"entries": [{"creationDate": "2024-03-05", "text": WORDS, **members}]})


def row(name, value):
    return "a.csv", f"date,{name},text\n2024-03-05,{value},{WORDS}\n"


SECRETS = [
    *map(caveat, ("audience: Secret", "AUDIENCE: SECRET", "audience: private", "audience: 'secret'")),
    *map(
        caveat,
        ("audience: [secret]", "audience:\n  - family\n  - secret", "audience: secret\naudience: public"),
    ),
    *map(caveat, ("title: a: b\naudience: secret", "title: a: b\nAudience:\n- Secret", "audience:secret")),
    *map(caveat, ("mood: good\n audience=secret", "audience: #secret", "meta:\n  audience: secret")),
    *map(caveat, ("private: true", "isPrivate: yes", "hidden: 1", "locked: on", "visibility: PRIVATE")),
    *map(caveat, ("给谁看: 保密", "私密：是", "可見範圍: 僅自己可見", "tags: [private]", "status: private")),
    *map(caveat, ("audience: public\nprivate: true", "just some words\naudience: secret", "tags: #private")),
    *map(caveat, ('title: "C:\\U99999999"\naudience: secret', "x: y\n" * 5000 + "audience: secret")),
    caveat("audience: secret", closing="..."),
    caveat("audience: secret", closing=""),
    caveat("audience:\n  - secret", closing=""),
    caveat("audience: secret", opening="", closing=""),
    caveat('audience = "secret"', "+++", "+++"),
    caveat("audience:\n  - secret", opening="# Tuesday\n---"),
    caveat("tags:\n- 日记/私密"),
    ("a.md", f"# 5 March 2024\n---\nmood: good\ntags:\n  - a\n  - private\n---\n{WORDS}"),
    ("2024-03-05.md", f"<!-- audience: secret -->\n{WORDS}"),
    line(meta={"audience": "secret"}),
    ("2024-03-05.md", f"- {WORDS}\n  private:: true"),
    ("2024-03-05.md", f"{WORDS} [audience:: secret]"),
    ("2024-03-05.md", f"**Audience**: secret\n\n{WORDS}"),
    ("2024-03-05.md", f"{WORDS} #私密/健康"),
    ("2024-03-05.org", f"#+AUDIENCE: secret\n* {WORDS}"),
    ("2024-03-05.org", f"#+FILETAGS: :diary:private:\n* {WORDS}"),
    ("2024-03-05.org", f"* {WORDS}\n:PROPERTIES:\n:PRIVATE: yes\n:END:"),
    *(line(Audience="secret"), line(audience="Secret"), line(audience=["secret"]), line(private=True)),
    *(line(audience="public", AUDIENCE="secret"), line(tags=["secret"]), line(可见范围="私密")),
    *(day_one(isHidden=True), day_one(audience="secret"), day_one(tags=["Private"])),
    ("a.json", json.dumps({"private": True, "entries": [{"date": "2024-03-05", "body": WORDS}]})),
    ("a.json", json.dumps({"date_journal": 1709674200000, "text": WORDS, "locked": True})),
    *(row("Audience", "Secret"), row("private", "TRUE"), row("是否保密", "是"), row("kind", "private")),
    ("a.csv", f"audience: secret,\ndate,text\n2024-03-05,{WORDS}\n"),
    ("a.txt", f"\tDate:\t5 March 2024 at 09:00\n\tPrivate:\ttrue\n\n{WORDS}\n"),
    ("a.txt", f"[2024-03-05 09:00] {WORDS} @private\n"),
    ("a.txt", f"5 March 2024\n保密：是\n{WORDS}\n"),
    (
        "a.html",
        f'<div class="memo"><div class="time">2024-03-05</div><p class="content">#私密 {WORDS}</p></div>',
    ),
]
UNCLEAR = [
    *map(
        caveat, ("audience: secert", "audience: [family, Nora]", "audience:\n  family: false", "audience: *x")
    ),
    *map(caveat, ("private: perhaps", "visibility: unlisted", "audience: false", "给谁看: 老王")),
    *(line(audience="work"), line(audience=3), line(audience={"a": 1}), day_one(visibility=0)),
    row("audience", "colleagues"),
    caveat("audience: work", opening="# Tuesday\n---"),
    ("2024-03-05.md", f"audience:: the team\n{WORDS}"),
]


@pytest.mark.parametrize(("name", "text"), SECRETS + UNCLEAR, ids=lambda it: it[:50])
def test_what_is_secret_or_unclear_is_secret(saved, name, text):
    found = read(saved(name, text))
    [(said, _)] = found.entries
    assert (said.audience, WORDS in said.text) == ("secret", True)
    is_reported = any(caveat.name == "unclear-audience" and name in str(caveat) for caveat in found.caveats)
    assert is_reported == ((name, text) in UNCLEAR)


@pytest.mark.parametrize(
    ("file", "audience"),
    [
        (caveat("Audience: Family"), "family"),
        (caveat("audience: [public, friends]"), "friends"),
        (caveat("给谁看: 朋友"), "friends"),
        (caveat("audience: family\ntags: [private]"), "family"),
        (caveat("audience:\nprivate: false"), "owner"),
        (caveat("visibility: public\npublic: true"), "owner"),
        (line(audience=None, hidden=False), "owner"),
        (caveat("with: nobody\nweather:\n  visibility: 10 km"), "owner"),
        (day_one(weather={"visibility": 10}), "owner"),
        (("a.json", '{"tags": {"@private": 1}, "entries": [{"date": "2024-03-05", "body": "a"}]}'), "owner"),
        (row("audience", "public"), "public"),
        (row("private", ""), "owner"),
        (caveat("audience: public", opening="# Tuesday\n---"), "owner"),
        (("2024-03-05.md", "A good talk.\nAudience: 200 people\nVisibility: 10 km"), "owner"),
        (("2024-03-05.md", "A good talk.\nAudience: public"), "owner"),
    ],
)
def test_only_a_plain_audience_shares_an_entry(saved, file, audience):
    found = read(saved(*file))
    assert ([said.audience for said, _ in found.entries], found.unclear_audiences) == ([audience], [])


@given(st.text(st.characters(codec="utf-8"), max_size=12).filter(str.strip))
def test_no_unknown_audience_is_heard(tmp_path_factory, written):
    (path := tmp_path_factory.getbasetemp() / "a.jsonl").write_text(line(audience=f"to {written}")[1])
    assert [said.audience for said, _ in read(path).entries] == ["secret"]


@pytest.mark.parametrize(
    "opening", ["---\nAudience: Private\n...", "audience: secret", "#private", "私密: 是"]
)
@pytest.mark.parametrize(
    "entry", ["# 2024-03-0{}\nRain.\n", "[2024-03-0{} 09:00] Rain.\n", "\tDate:\t{} March 2024\n\nRain.\n"]
)
def test_one_header_holds_for_every_entry_below_it(saved, opening, entry):
    found = read(saved("diary.txt", f"{opening}\n\n" + "\n".join(map(entry.format, "567"))))
    assert [said.audience for said, _ in found.entries] == ["secret"] * 3


def test_notes_joined_into_one_file_keep_their_own_headers(saved):
    text = (
        "# 2024-03-04\nSun.\n\n---\ntitle: The safe\naudience: mine\ndate: 2024-03-05\n---\n4821.\n\n"
        "---\ndate: 2024-03-06\n---\nRain.\n"
    )
    entries = [said for said, _ in read(saved("diary.md", text)).entries]
    assert [(it.audience, "safe" in it.text) for it in entries] == [
        ("owner", False),
        ("secret", True),
        ("owner", False),
    ]


def audiences(diary):
    return [entry.audience for entry in diary.entries.oldest_first(Scope.on_screen())]


@pytest.mark.parametrize("first", AUDIENCES)
def test_importing_again_narrows_and_never_widens(diary, vault, saved, first):
    imported(diary, vault, saved(*caveat(f"audience: {first}")))
    assert (imported(diary, vault, saved(*caveat("mood: good"))), audiences(diary)) == (0, [first])
    assert imported(diary, vault, saved(*caveat("audience: family"))) == 0
    assert audiences(diary) == [min(first, "family", key=AUDIENCES.index)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (caveat("mood: good"), caveat("audience: Secret")),
        (caveat("mood: good"), ("2024-03-05.md", "---\nprivate: true\n---\nThe code has changed.")),
        (("a.txt", f"5 March 2024\n{WORDS}"), ("a.txt", f"5 March 2024\n{WORDS} #private")),
        (line(), row("private", "yes")),
    ],
)
def test_an_entry_made_secret_at_the_source_is_no_longer_spoken(diary, vault, saved, owner, before, after):
    imported(diary, vault, saved(*before))
    owner.wrote("2024-03-05T12:00", "Lunch with Nora.")
    assert "4821" in owner.says("What did I do on 5 March 2024?").text
    imported(diary, vault, saved(*after))
    reply = owner.says("What did I do on 5 March 2024?").text
    assert ("code" in reply, "Nora" in reply) == (False, True)


def test_an_entry_that_a_folder_holds_twice_is_secret_if_either_is(saved, tmp_path):
    saved(*line())
    saved(*caveat("audience: secret"))
    assert [said.audience for said, _ in read(tmp_path / "in").entries] == ["secret", "secret"]
