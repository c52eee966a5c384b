import re
from pathlib import Path

import click
import pytest

from daystone.cli.main import daystone
from daystone.language import language_of, languages
from daystone.skills.repertoire import skills
from daystone.skills.routing import routes
from tests.fakes import at

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
EXAMPLES = re.findall(
    r"^\| `([a-z-]+)` \| “(.*?)” \| “(.*?)” \|", (PROJECT / "docs/saying.md").read_text(), re.M
)


def commands(group, name):
    for word, command in group.commands.items():
        yield from (
            commands(command, f"{name} {word}") if isinstance(command, click.Group) else [f"{name} {word}"]
        )


def test_every_command_is_documented():
    page = (PROJECT / "docs/commands.md").read_text()
    assert [command for command in commands(daystone, "daystone") if f"`{command}" not in page] == []


def test_every_skill_has_an_example():
    assert {skill for skill, *_ in EXAMPLES} == set(skills())


@pytest.mark.parametrize(("skill", "text"), [(skill, text) for skill, *texts in EXAMPLES for text in texts])
def test_every_example_does_what_the_page_says(skill, text):
    found = list(routes(text, language_of(text, languages()["en"]), at().diary_day))
    earlier = found[: [it.name for it in found].index(skill)]
    # A guess passes the words on when they are not for it, and so does a kind of question.
    assert all(it.is_guess or (it.intent == "question" and skill == "question") for it in earlier)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text()
