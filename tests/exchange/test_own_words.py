"""All that the owner wrote comes in, and nothing else is told as theirs."""

import json
import re

import pytest

from daystone.diary.entry import Marks, Scope, Utterance
from tests.exchange.importing import imported, read, summary
from tests.fakes import at

DAY = "2024-03-05.md"


def journey(html):
    return "a.json", json.dumps({"date_journal": 1709674200000, "type": "html", "text": html})


def day_one(**members):
    runs = [{"text": "Stayed "}, {"text": "Paris ", "attributes": {"strikethrough": True}}, {"text": "home."}]
    entry = {"creationDate": "2024-03-05", "richText": json.dumps({"contents": runs}), **members}
    return "a.json", json.dumps({"entries": [entry]})


def apple(body, header="Tuesday, 5 March 2024"):
    style = "<style>p.p1 {margin: 0} span.s3 {color: red; text-decoration: line-through}</style>"
    return f"<html><head>{style}</head><body><div class='pageHeader'>{header}</div>{body}</body></html>"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (DAY, "~~Flew to Paris.~~ Stayed home."),
        (DAY, "Stayed ~~in **Paris**,\nand [[Rome]] #travel~~ home."),
        (DAY, "- [x] ~~Paris~~\n- [ ] ~~Paris~~\n\n1. ~~Paris~~.\n\nStayed home."),
        (DAY, "~~去了Paris。~~Stayed home."),
        (DAY, "Stayed <del>in *Paris*</del> home."),
        (DAY, "<s>\n\nParis\n\n</s>\n\nStayed home."),
        (DAY, "Stayed <span style='text-decoration: line-through'>in <span>old</span> Paris</span> home."),
        (DAY, "---\ntitle: ~~Paris~~\nMorning: ~~Paris~~ \n---\nStayed home."),
        ("2024-03-05.org", "* Stayed +in Paris+ home."),
        ("2024-03-05.txt", "~~Flew to Paris.~~\nStayed home."),
        ("2024-03-05.txt", "Stayed home.~~Flew to Paris.~~"),
        ("a.txt", "5 March 2024\nStayed <strike>in Paris</strike> home."),
        ("a.txt", "[2024-03-05 09:00] ~~Flew to Paris.~~ Stayed home."),
        ("a.csv", "date,text\n2024-03-05,Stayed ~~in Paris~~ home."),
        ("a.jsonl", '{"time": "2024-03-05", "text": "~~Flew to Paris.~~ Stayed home."}'),
        journey("<p>Stayed <STRIKE>in <s>old</s> Paris</STRIKE> home.</p>"),
        day_one(),
        day_one(text="Stayed Paris home."),
        ("a.html", apple("<p>Stayed <span class='s3'>in Paris</span> home.</p>")),
    ],
    ids=lambda it: it[:40],
)
def test_struck_words_are_only_in_the_original(saved, name, text):
    found = read(saved(name, text))
    [(said, _)] = found.entries
    assert (said.text, said.marks.tags, "Paris" in said.marks.original) == ("Stayed home.", (), True)
    assert [caveat.name for caveat in found.caveats] == ["struck"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("2024-03-05.txt", "好开心~~今天去了公园~~明天再去"),
        (DAY, "好累~~ 睡了~~"),
        (DAY, "About ~5 or ~6, and ~~ never closed"),
        ("2024-03-05.org", "Rang +44 20 and +1, for C++ and 1+1+1"),
    ],
)
def test_other_tildes_and_pluses_cross_nothing_out(saved, name, text):
    assert summary(read(saved(name, text)))[0][1] == text


def test_a_strike_that_is_never_closed_loses_nothing(saved):
    assert summary(read(saved(*journey("<p>So <s>funny</p><p>Rain.</p>"))))[0][1] == "So funny\nRain."


def test_an_entry_that_is_all_struck_is_kept_and_never_told(diary, vault, saved, owner):
    assert imported(diary, vault, saved(DAY, "~~Flew to Paris.~~")) == 1
    assert diary.entries.first(Scope.on_screen()).marks.original == "~~Flew to Paris.~~"
    assert not owner.says("When did I fly to Paris?").sources
    assert "Paris" not in owner.says("What did I do on 5 March 2024?").text


@pytest.mark.parametrize("correction", [None, "Flew to Rome."])
@pytest.mark.parametrize("has_markup", [True, False])
def test_importing_again_mends_words_that_were_misread(diary, vault, saved, has_markup, correction):
    written = "~~Flew to Paris.~~ Stayed home."
    text, marks = (written.replace("~", ""), Marks(original=written)) if has_markup else (written, Marks())
    entry = diary.scribe.add(Utterance(text, "en", at("2024-03-05T12:00"), imported=True, marks=marks))
    if correction:
        diary.scribe.correct(entry, correction)
    assert imported(diary, vault, saved(DAY, written)) == 0
    entry = diary.entries.anywhere(entry.id)
    assert (entry.text, entry.marks.original) == (
        (correction, None) if correction else ("Stayed home.", written)
    )


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("Morning: ran five miles", "Morning: ran five miles"),
        ("早上: 跑了五公里", "早上: 跑了五公里"),
        ("早上：跑了五公里\n晚上：看书", "早上: 跑了五公里\n晚上: 看书"),
        ("Lunch: table #4 with Nora", "Lunch: table #4 with Nora"),
        ("Said: Nora: never again", "Said: Nora: never again"),
        ('people: ["[[Nora]]", Sam]\nsleep: 7\ngym: false', "people: Nora, Sam\nsleep: 7"),
        ("Cigarettes: 0", "Cigarettes: 0"),
        ("health:\n  pain: back", "health pain: back"),
        ("Dream: flying\nDream: falling", "Dream: flying, falling"),
        ("day: wonderful\ndate: 2024-03-05", "day: wonderful"),
        ('Path: "C:\\U99999999"', "Path: C:\\U99999999"),
    ],
)
def test_the_owners_fields_in_a_header_are_words(saved, header, words):
    assert summary(read(saved(DAY, f"---\n{header}\n---\nRain.")))[0][1] == f"Rain.\n\n{words}"


def test_a_programs_fields_are_not_but_are_named(saved):
    header = (
        "id: 20240305\naliases: [Tuesday]\ncssclasses: wide\nupdated: 2024-03-06\ncreated: 2024-03-05\n"
        "photo: a.png\nlink: https://example.org\nweek: <% tp.date %>\naudience: owner\nprivate: no"
    )
    found = read(saved(DAY, f"---\n{header}\ngym: false\n---\nRain."))
    assert summary(found)[0][1] == "Rain."
    named = re.findall("“(.+?)”", str(found.caveats[0]))
    assert named == ["id", "aliases", "cssclasses", "updated", "photo", "link", "week", "gym"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (DAY, "---\nsummary: Rain.\ndescription: ran five miles\n---\n"),
        ("2024-03-05.org", "* Rain.\n:PROPERTIES:\n:MORNING: ran five miles\n:END:"),
        ("a.txt", "\tDate:\t5 March 2024 at 09:00\n\tMorning:\tran five miles\n\nRain.\n"),
    ],
)
def test_fields_in_other_formats_are_words_too(saved, name, text):
    assert "ran five miles" in summary(read(saved(name, text)))[0][1]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "---\nMorning: ran\n---\n# 2024-03-05\nRain.\n# 2024-03-06\nSun."),
        ("a.jsonl", '{"time": "2024-03-05", "text": "Rain.", "Morning": "ran"}'),
        ("a.jsonl", '{"time": "2024-03-05", "text": "Rain.", "Morning": false}'),
        ("2024-03-05.org", "* Rain.\n:PROPERTIES:\n:Morning: no\n:END:"),
        ("a.csv", "date,Morning,text\n2024-03-05,ran,Rain."),
    ],
)
def test_a_field_that_has_no_place_in_an_entry_is_named(saved, name, text):
    assert "“Morning”" in str(read(saved(name, text)).caveats[0])


def test_apple_journals_question_is_not_the_owners(saved):
    page = apple("<div class='reflectionPrompt'>How was your day?</div><p>Wet.</p>", "Dienstag, 5. März 2024")
    found = read(saved("2024-03-05_Regen.html", page))
    assert summary(found) == [("2024-03-05T12:00", "Wet.")]
    assert "How was your day?" in found.entries[0][0].marks.original
