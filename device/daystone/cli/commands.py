"""The list of commands. Each is imported only when it is run, so none waits for another's libraries."""

import pkgutil
from collections import UserDict
from typing import Any

import click

from daystone.cli.output import json_option

# Where each is in this package, and its line in `daystone --help`.
_COMMANDS = {
    "add": ("diary:add", "Add an entry."),
    "audience": ("corrections:audience", "Set who an entry is for."),
    "backup": ("backup.targets:backup", "Keep encrypted backups on a disk, a NAS or a cloud."),
    "bench": ("machine.bench:bench", "Time each stage of a turn, on a sample diary."),
    "catch-up": ("diary:catch_up", "Do all waiting work now."),
    "choices": ("memories:choices", "Show what is noticed and offered, or set one choice."),
    "clean-up": ("memories:clean_up", "Preview moving many entries to the trash."),
    "correct": ("corrections:correct", "Replace an entry's text."),
    "day-page": ("memories:day_page", "Show the page that was written for a day."),
    "demo": ("machine.demo:demo", "Hear Daystone at work on a sample year."),
    "doctor": ("machine.doctor:doctor", "Check the diary, backups, models and hardware."),
    "export": ("exchange:export", "Write the diary out, unencrypted."),
    "facts": ("reminders:facts", "Show what you have asked Daystone to remember, newest first."),
    "guest": ("sharing:guest", "Set up the stand-in that answers guests as you."),
    "import": ("exchange:import_entries", "Add the entries of a file, folder or zip from another diary."),
    "init": ("keys:init", "Start a new diary."),
    "key-stick": ("service.locking:key_stick", "Set up a USB stick that unlocks the appliance."),
    "list": ("diary:list_entries", "Show every entry, oldest first."),
    "lock": ("service.locking:lock", "Make the running appliance drop its key."),
    "mcp": ("sharing:mcp", "Serve the Model Context Protocol on standard input."),
    "models": ("machine.models:models", "Fetch or list the models."),
    "passphrase": ("keys:passphrase", "Change the passphrase, or reset it with the recovery key."),
    "people": ("memories:people", "Show who is in the diary, the most often named first."),
    "recap": ("talk:recap", 'Look back on a period, such as "last month" or 去年.'),
    "reminders": ("reminders:reminders", "Show the open reminders, soonest first."),
    "repair": ("repair:repair", "Mend a damaged diary, and say what could not be saved."),
    "restore": ("backup.restore:restore", "Bring a diary back from a backup, on a device that has none."),
    "run": ("service.run:run", "Listen at the button, and serve the page."),
    "search": ("diary:search", "Show the entries that fit best."),
    "serve": ("service.serve:serve", "Serve the page without the button, as on a NAS."),
    "status": ("service.locking:status", "Say whether the appliance is running and locked."),
    "talk": ("talk:talk", "Say an entry, a question or a command, as at the button."),
    "trash": ("corrections:trash", "Delete entries, bring them back, or erase them for good."),
    "turns": ("corrections:turns", "What was said and not kept as an entry."),
    "unlock": ("service.locking:unlock", "Give the running appliance the key."),
    "words": ("words:words", "Teach the recogniser and the search your names and terms."),
}


def _with_json(command: click.Command) -> click.Command:
    """Every command takes --json, as its last option unless it has placed it itself."""
    if isinstance(command, click.Group):
        for each in command.commands.values():
            _with_json(each)
    elif not any(option.name == "json" for option in command.params):
        json_option(command)
    return command


class _Importing(UserDict[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _with_json(pkgutil.resolve_name(f"daystone.cli.{self.data[name][0]}"))


class LazyGroup(click.Group):
    def __init__(self, **attributes: Any) -> None:
        super().__init__(commands=_Importing(_COMMANDS), **attributes)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])
