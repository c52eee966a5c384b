"""The official SDK's client, driving the real command over standard input and output."""

import asyncio

import pytest
from mcp import Client, StdioServerParameters

TOOLS = {
    "write",
    "list",
    "open",
    "search",
    "recap",
    "moods",
    "amend",
    "keep",
    "change_tier",
    "shelve",
    "trash",
    "reminders",
}


@pytest.fixture
def ids(cli):
    texts = {
        "secret": "Pawned the ring.",
        "owner": "So cross with Victor.",
        "public": "So happy with the pear tree.",
    }
    return {
        audience: cli.json("add", text, "--audience", audience)[0]["id"] for audience, text in texts.items()
    }


def session(cli, options, steps):
    async def drive():
        command, *arguments = cli.program
        server = StdioServerParameters(
            command=command, args=[*arguments, "mcp", *options], env=cli.environment
        )
        async with Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return result.content[0].text if result.is_error else result.structured_content

            assert {tool.name for tool in (await client.list_tools()).tools} == TOOLS
            await steps(call)

    asyncio.run(drive())


def texts(result):
    return [entry["text"] for entry in result["entries"]]


def test_by_default_it_reads_only_what_is_public_and_can_only_add(cli, ids):
    async def steps(call):
        written = await call("write", text="给妈妈买了花。", tags=["礼物"])
        assert written["audience"] == "owner"
        assert texts(await call("list")) == ["So happy with the pear tree."]
        assert texts(await call("search", query="Victor ring")) == []
        assert (await call("moods"))["feelings"] == {"happy": 1}
        assert [quote["id"] for quote in (await call("recap"))["quotes"]] == [ids["public"]]
        refusals = {
            await call("open", id=each) for each in (ids["owner"], ids["secret"], written["id"], "none")
        }
        assert len(refusals) == 1
        changes = {
            "amend": {"text": "x"},
            "keep": {},
            "change_tier": {"tier": "important"},
            "shelve": {},
            "trash": {},
        }
        for tool, arguments in changes.items():
            assert "--allow-changes" in await call(tool, id=ids["public"], **arguments)
        assert (await call("reminders", action="add", text="ring Dan", when="every Monday at nine"))[
            "repeats"
        ]
        assert "--read owner" in await call("reminders")
        assert "not a period" in await call("recap", period="whenever")
        assert "empty" in await call("write", text=" ")
        assert len(await asyncio.gather(*(call("write", text=f"Note {n}.") for n in range(8)))) == 8

    session(cli, [], steps)
    assert len(cli.json("list")) == 12
    assert [it["text"] for it in cli.json("reminders")] == ["ring Dan"]


def test_the_owner_can_widen_it_but_never_to_secrets(cli, ids):
    async def steps(call):
        own = ids["owner"]
        assert len(texts(await call("list", period="this week"))) == 2
        assert "no such entry" in await call("trash", id=ids["secret"])
        assert "no wider audience" in await call("write", text="Victor.", audience="public")
        amended = await call(
            "amend", id=own, text="Cross with Victor.", feeling="tired", afterthought="We made up."
        )
        assert (amended["text"], amended["feelings"], amended["people"]) == (
            "Cross with Victor.",
            ["tired"],
            ["Victor"],
        )
        assert [it["text"] for it in amended["afterthoughts"]] == ["We made up."]
        assert (await call("change_tier", id=own, tier="important"))["days_left"] == 2000
        assert [(await call("keep", id=own))["kept"] for _ in range(2)] == [True, False]
        assert (await call("shelve", id=own))["shelf"] == "too-much"
        assert [quote["id"] for quote in (await call("recap"))["quotes"]] == [ids["public"]]
        made = await call("reminders", action="add", text="vote", when="2090-05-01T09:00")
        assert (await call("reminders"))["reminders"] == [made]
        assert (await call("reminders", action="cancel", id=made["id"]))["reminders"] == []
        await call("trash", id=own)

    session(cli, ["--read", "owner", "--allow-changes"], steps)
    assert [it["text"] for it in cli.json("trash", "list")] == ["Cross with Victor."]
    cli.run("mcp", "--read", "secret", exit_code=2)
