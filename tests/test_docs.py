import re
from pathlib import Path

import click
import msgspec
import pytest

from daystone.base.settings import Settings
from daystone.cli.main import daystone
from daystone.conversation.routing.router import routes
from daystone.conversation.skills import skills
from daystone.diary.choices import Chosen
from daystone.text.language import language_of, languages
from tests.fakes import at

PROJECT = Path(__file__).resolve().parents[1]
DOCS = sorted((PROJECT / "docs").rglob("*.md"))
PAGES = [*sorted(PROJECT.glob("*.md")), *DOCS]


def reference(name):
    return (PROJECT / f"docs/reference/{name}.md").read_text()


EXAMPLES = re.findall(r"^\| `([a-z-]+)` \| “(.*?)” \| “(.*?)” \|", reference("spoken-requests"), re.M)


def commands(group, name):
    context = click.Context(group)
    for word in group.list_commands(context):
        command = group.get_command(context, word)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def keys(values, prefix=""):
    for key, value in values.items():
        yield from keys(value, f"{key}.") if isinstance(value, dict) else [prefix + key]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)


def links(page):
    """The file and the anchor of each link within the project."""
    for match in re.finditer(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose(page)):
        path, anchor = match.groups()
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def name_of(page):
    return str(page.relative_to(PROJECT))


def test_every_command_and_option_is_documented():
    page = reference("commands")
    found = dict(commands(daystone, "daystone"))
    options = {name for it in found.values() for param in it.params for name in param.opts if name[0] == "-"}
    assert [command for command in found if f"`{command}" not in page] == []
    assert options - set(re.findall(r"--[a-z-]+", page)) == set()


@pytest.mark.parametrize("defaults", [Settings(), Chosen()], ids=["settings", "choices"])
def test_every_setting_is_documented(defaults):
    first_column = "".join(re.findall(r"^\|[^|]*", reference("settings"), re.M))
    assert [key for key in keys(msgspec.to_builtins(defaults)) if f"`{key}`" not in first_column] == []


def test_every_skill_has_an_example():
    assert {skill for skill, *_ in EXAMPLES} == {*skills(), "plan"}


@pytest.mark.parametrize(("skill", "text"), [(skill, text) for skill, *texts in EXAMPLES for text in texts])
def test_every_example_does_what_the_page_says(skill, text):
    found = routes(text, language_of(text, languages()["en"]), at().diary_day)
    earlier = found[: [it.skill.name for it in found].index(skill)]
    # A guess passes the words on when they are not for it, and so does a kind of question.
    assert all(it.skill.is_guess or (it.skill.intent == "question" and skill == "question") for it in earlier)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    dead = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert dead == []


@pytest.mark.parametrize("page", DOCS, ids=name_of)
def test_the_readme_in_its_language_lists_the_page(page):
    readme = PROJECT / ("README.zh.md" if page.parent.name == "zh" else "README.md")
    assert page in {file for file, _ in links(readme)}
