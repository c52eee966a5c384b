import json


def test_a_dry_run_an_import_an_undo_and_an_export(cli, tmp_path):
    path = tmp_path / "old.csv"
    path.write_text(
        "日期,内容,心情\n1965/3/25,下雨了。,开心\n2024/2/30,Never.,\n2024/3/5,,\n2024/3/6,Sun.,\n"
    )
    assert "line 3" in cli.run("import", path, exit_code=2).stderr
    [tried] = cli.json("import", path, "--skip-bad", "--dry-run")
    assert (tried["added"], tried["first"], tried["last"], cli.json("list")) == (
        2,
        "1965-03-25",
        "2024-03-06",
        [],
    )
    done = cli.run("import", path, "--skip-bad")
    assert ("Added 2" in done.stdout, "line 3" in done.stderr, "line 4" in done.stderr) == (True,) * 3
    cli.run("add", "A ring for Mum.", "--audience", "secret")
    done = cli.run("export", tmp_path / "all.jsonl")
    assert ("not encrypted" in done.stderr, "left out: 1" in done.stderr) == (True, True)
    assert "ring" not in (tmp_path / "all.jsonl").read_text()
    assert cli.json("export", tmp_path / "notes", "--include-secret")[0]["entries"] == 3
    assert [entry["mood"] for entry in cli.json("list")] == [8, None, None]
    [made] = cli.json("import", "--list")
    assert cli.json("import", "--undo", made["id"])[0]["trashed"] == 2
    assert [entry["text"] for entry in cli.json("list")] == ["A ring for Mum."]
    assert cli.json("import", "--redo") == [{"redone": made["id"], "restored": 2}]


def test_an_audience_that_is_not_understood_is_reported(cli, tmp_path):
    (path := tmp_path / "2024-03-05.md").write_text("---\naudience: work\n---\nRain.")
    done = cli.run("import", path, "--dry-run", "--json")
    tried = json.loads(done.stdout)
    assert (tried["secret"], tried["audience_not_understood"]) == (1, [str(path)])
    assert "kept secret" in done.stderr


def test_an_export_writes_the_facts_or_says_that_it_left_them_out(cli, tmp_path):
    cli.run("talk", "Remember that my locker code is 4821")
    assert "Facts that were left out: 1" in cli.run("export", tmp_path / "all.jsonl").stderr
    [done] = cli.json("export", tmp_path / "notes")
    assert (done["facts"], done["facts_left_out"]) == (1, 0)
    assert "4821" in (tmp_path / "notes/facts.md").read_text()
