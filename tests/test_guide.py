"""The owner's guide is true in both languages.

The guide has the page's own words in bold, requests in quotation marks, and dialogues as block quotes.
"""

import re
import tomllib
from pathlib import Path

import pytest

import daystone
from daystone.diary.entry import Scope

PROJECT = Path(__file__).parents[1]
GUIDE = PROJECT / "docs/guide"
EDITIONS = {"en": GUIDE, "zh": GUIDE / "zh"}
PAGES = sorted(page.name for page in GUIDE.glob("*.md"))
TODAY = "2026-06-12T19:00"

# The diary that the guide's examples ask about.
DIARY = {
    "2025-06-12": {
        "en": "Took Grandad to the harbour to watch the boats come in.",
        "zh": "陪外公去公园下棋，他连赢了三盘。",
    },
    "2025-10-06": {"en": "Baked a cake with Mum.", "zh": "中秋节和妈妈在阳台上吃月饼。"},
    "2026-03-08": {"en": "Saw Mum for lunch.", "zh": "回老家见妈妈，一起包饺子。"},
    "2026-04-02": {"en": "Put the passports in the kitchen drawer.", "zh": "户口本放在书房的抽屉里了。"},
    "2026-06-09": {"en": "Went swimming with Tom. Wonderful.", "zh": "和老王去爬山了，特别开心。"},
}
A_MEMORY = {"en": "What did I do a year ago?", "zh": "一年前的今天我做了什么？"}
NOT_IN_THE_DIARY = {"en": "When did I go to Paris?", "zh": "我什么时候去过巴黎？"}


def read(code, page):
    return (EDITIONS[code] / page).read_text()


def unwrapped(text):
    return re.sub(r"\s+", " ", text)


def dialogues(code):
    """Each is a list of what the owner says, with what Daystone answers."""
    for page in PAGES:
        for block in re.findall(r"(?:^>.*\n)+", read(code, page), re.M):
            lines = re.findall(r"^> \w+(?:: |：)(.*)", block, re.M)
            yield list(zip(lines[::2], lines[1::2], strict=True))


def requests(code):
    for page in PAGES:
        prose = re.sub(r"^>.*", "", read(code, page), flags=re.M)
        yield from re.findall(r"“(.*?)”", unwrapped(prose))


def page_texts(code):
    """The texts of the page in one language, by their names."""
    package, texts = Path(daystone.__file__).parent, {}
    for file in package.glob(f"*/{code}/**/*.toml"):
        if file.name.startswith("page") or file.parent.name == "page":
            texts |= tomllib.loads(file.read_text())
    return texts


@pytest.fixture(params=EDITIONS)
def code(request, owner):
    for day, texts in DIARY.items():
        owner.wrote(f"{day}T19:00", texts[request.param])
    owner.rests(TODAY)
    return request.param


def test_the_box_answers_each_dialogue_as_the_guide_shows(owner, code):
    shown = [turn for dialogue in dialogues(code) for turn in dialogue]
    assert shown
    assert [(said, owner.hears(said, TODAY)) for said, _ in shown] == shown


def test_every_quoted_request_is_understood(owner, code):
    nothing_found = owner.hears(NOT_IN_THE_DIARY[code], TODAY)
    quoted, missed = list(requests(code)), []
    for request in quoted:
        owner.conversation.forget()
        owner.hears(A_MEMORY[code], TODAY)
        reply = owner.says(request, TODAY)
        is_afterthought = reply.saved and owner.diary.afterthoughts.subject_of(reply.saved, Scope.on_screen())
        if (reply.intent == "entry" and not is_afterthought) or reply.text.startswith(nothing_found):
            missed.append(request)
    assert quoted
    assert missed == []


def test_the_editions_have_the_same_pages():
    assert PAGES
    assert sorted(page.name for page in EDITIONS["zh"].glob("*.md")) == PAGES


@pytest.mark.parametrize("page", PAGES)
def test_the_editions_have_the_same_headings_steps_rows_and_dialogues(page):
    english, mandarin = (re.findall(r"^(#+|\d+\.|[-|>]) ", read(code, page), re.M) for code in EDITIONS)
    assert english == mandarin


@pytest.mark.parametrize("page", PAGES)
def test_the_editions_name_the_same_things_on_the_page_in_its_own_words(page):
    english, mandarin = (page_texts(code) for code in EDITIONS)
    pairs = {(english[name], mandarin[name]) for name in english}
    in_english, in_mandarin = (
        set(re.findall(r"\*\*(.*?)\*\*", unwrapped(read(code, page)))) for code in EDITIONS
    )
    named = {(one, other) for one, other in pairs if one in in_english and other in in_mandarin}
    assert in_english == {one for one, _ in named}
    assert in_mandarin == {other for _, other in named}


def test_the_mandarin_readme_gives_the_figures_of_the_english_one():
    english, mandarin = (
        set(re.findall(r"\d+(?:\.\d+)?", (PROJECT / name).read_text()))
        for name in ("README.md", "README.zh.md")
    )
    assert mandarin <= english
