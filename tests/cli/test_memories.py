import json


def test_entries_are_read_in_catch_up_and_list_shows_it(cli):
    (cli.folder / "in.jsonl").write_text(
        '{"text": "So happy to see Priya.", "time": "2023-03-01T20:00"}\n'
        '{"text": "跟老王吵架了，很难过。", "time": "2023-03-02T20:00"}\n'
    )
    cli.run("import", cli.folder / "in.jsonl")
    assert "people" not in cli.json("list")[0]
    cli.run("catch-up", "--now", "2023-03-03T12:00", exit_code=7)
    assert [(it["people"], it["mood"] >= 7, it["mood"] <= 4) for it in cli.json("list")] == [
        (["Priya"], True, False),
        (["老王"], False, True),
    ]
    assert cli.json("day-page", "2023-03-02")[0]["text"].startswith("跟老王吵架了")
    assert [it["name"] for it in cli.json("people")] == ["Priya", "老王"]
    words = "before 2024, except the happiest"
    assert cli.json("clean-up", words) == [{"would_trash": 1, "spared": 1, "trashed": 0}]
    assert cli.json("clean-up", words, "--yes")[0]["trashed"] == 1
    assert cli.json("clean-up", "--undo") == [{"restored": 1}]
    assert cli.json("choices", "people", "off")[0]["people"] is False
    assert "on or off" in cli.run("choices", "people", "maybe", exit_code=2).stderr
    assert cli.json("list")[0]["people"] == []


def test_a_reminder_outlives_the_process_and_goes_through_a_calendar_file(cli):
    cli.run("talk", "明天下午三点提醒我跟张总开会", "--now", "2090-07-01T10:00")
    [reminder] = cli.json("reminders")
    assert (reminder["text"], reminder["due"]) == ("跟张总开会", "2090-07-02T15:00:00+01:00")
    cli.run("export", calendar := cli.folder / "out.ics")
    cli.run("export", calendar, exit_code=2)
    assert cli.json("import", calendar) == [{"added": 0, "skipped": 1}]
    assert "跟张总开会" in cli.json("talk", "买了邮票。", "--now", "2090-07-03T20:00")[0]["reply"]
    assert cli.json("reminders") == []
    calendar.write_bytes(calendar.read_bytes().replace(reminder["id"].encode(), b"another"))
    assert cli.json("import", calendar) == [{"added": 1, "skipped": 0}]


def test_a_guest_at_the_terminal_leaves_no_trace(cli):
    cli.run("add", "Planted a pear tree.", "--audience", "friends")
    cli.run("add", "Pruned the plum tree.")
    lines = "\n".join(
        json.dumps({"text": text}) for text in ("What did I do today?", "I was here.", "Delete that")
    )
    turns = cli.json("talk", "--guest", "friends", "--jsonl", stdin=lines)
    assert [(len(turn["sources"]), "plum" in turn["reply"]) for turn in turns] == [
        (1, False),
        (0, False),
        (0, False),
    ]
    assert (len(cli.json("list")), cli.json("turns", "list")) == (2, [])
    assert cli.json("guest", "on", "public") == [{"guest": "public", "entries": 0}]
    cli.run("guest", "link", "family")
    mode, link = cli.json("guest", "list")
    assert (mode, link["audience"]) == ({"guest": "public"}, "family")
    cli.run("guest", "revoke", link["id"][:8])
    cli.run("guest", "off")
    assert cli.json("guest", "list") == [{"guest": None}]
