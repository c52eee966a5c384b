"""A command imports only what it needs. How long each takes is in tests/benchmarks/commands.py."""

import re
import sys
from importlib.metadata import packages_distributions

# The models, the dictionaries, the importers' parsers, the servers and the network's clients.
HEAVY = {
    *("ctranslate2", "faster_whisper", "llama_cpp", "onnxruntime", "piper", "sentencepiece", "tokenizers"),
    *("holidays", "jieba", "pypinyin", "simplemma", "zxcvbn"),
    *("bs4", "chardet", "icalendar", "markdown_it", "yaml"),
    *("cheroot", "flask", "mcp", "httpx", "minio", "paramiko", "smbclient"),
}


def imported_by(terminal, *arguments):
    terminal.environment["PYTHONPROFILEIMPORTTIME"] = "1"
    return set(re.findall(r"^import time:.*\| +(\w+)", terminal.run(*arguments).stderr, re.M))


def test_help_imports_no_library_but_click(terminal):
    libraries = imported_by(terminal, "--help") - set(sys.stdlib_module_names)
    declared = {name for name in libraries & set(packages_distributions()) if not name.startswith("_")}
    assert declared - {"daystone"} == {"click"}


def test_listing_imports_no_heavy_library(cli):
    cli.run("add", "Walked to the lake. 今天很开心。")
    imported = imported_by(cli, "list")
    assert "sqlcipher3" in imported
    assert imported & HEAVY == set()


def test_a_misspelt_command_is_met_with_the_nearest(terminal):
    assert "'list'" in terminal.run("lst", exit_code=2).stderr
