"""Bringing a diary back from a backup."""

from contextlib import closing
from pathlib import Path

import click

from daystone.backup.address import Access
from daystone.backup.restore import Restore, require_blank
from daystone.backup.retrieval import finding
from daystone.backup.retrieval.finding import FoundDiary, Key
from daystone.backup.target import Target
from daystone.base.files import read_text
from daystone.base.progress import byte_bar
from daystone.cli import opening
from daystone.cli.backup.credentials import Credentials, with_credentials
from daystone.cli.opening import NEW_FILE, new_passphrase_option, recovery_key_option
from daystone.cli.output import json_option, show, warn
from daystone.diary.entry import Scope
from daystone.repair.repair import Repair
from daystone.text.language import languages
from daystone.vault.keys import RootKey
from daystone.vault.passphrases import check_new_passphrase


@click.command()
@click.option("--list", "only_list", is_flag=True, help="Show the snapshots, and restore nothing.")
@click.option("--snapshot", metavar="ID", help="An earlier one, from --list.")
@click.option("--salvage", is_flag=True, help="If the backup is damaged, take all that can be saved.")
@recovery_key_option
@new_passphrase_option
@json_option
@with_credentials
def restore(
    credentials: Credentials,
    only_list: bool,
    snapshot: str | None,
    salvage: bool,
    recovery_key_file: Path | None,
    new_passphrase_file: Path | None,
) -> None:
    """Bring a diary back from a TARGET, on a device that has none. TARGET is as for `backup add`."""
    home = (device := opening.this_device()).places.home
    if not only_list:
        if device.has_finished_restore:
            show({"restored": True}, "An earlier restore was cut off at its last step, and is now complete.")
            return
        require_blank(home)
    access = credentials.attempt(_reached)
    with closing(Target(access)) as target:
        keys = _keys(target, recovery_key_file)
        if only_list:
            for found in finding.every_snapshot(keys, target):
                if isinstance(found, FoundDiary):
                    show(_record(found), str(found))
                else:
                    warn(found)
            return
        choice = finding.choose(keys, target, snapshot)
        passphrase = _new_passphrase(choice.snapshot.key, recovery_key_file, new_passphrase_file)
        refusal = "Another restore into this folder is under way."
        with opening.alone_in(home, refusal), byte_bar(desc="Restoring") as bar:
            work = Restore(choice, home, device.clock, salvage, bar.update)
            work.run(access, passphrase)
    _finish(choice, work, access, opens_with_recovery_key=not passphrase and not choice.snapshot.key.wrapped)


def _reached(access: Access) -> Access:
    with closing(Target(access)) as target:
        target.names("")
    return access


def _keys(target: Target, recovery_key_file: Path | None) -> list[Key]:
    if recovery_key_file:
        return [Key(RootKey.from_recovery_key(read_text(recovery_key_file)))]
    secret = opening.passphrase_from_file() or opening.ask_secret(
        "Passphrase or recovery key", opening.PASSPHRASE_FILE
    )
    return finding.keys_for(secret, target)


def _new_passphrase(key: Key, recovery_key_file: Path | None, file: Path | None) -> str | None:
    passphrase = read_text(file) if file else opening.passphrase_from_file() if recovery_key_file else None
    if passphrase is None and key.wrapped is None and opening.can_ask():
        passphrase = opening.choose_passphrase(NEW_FILE)
    if passphrase is not None:
        check_new_passphrase(passphrase)
    return passphrase


def _finish(choice: finding.Choice, work: Restore, access: Access, opens_with_recovery_key: bool) -> None:
    device = opening.this_device()
    root = choice.snapshot.key.root
    repaired = Repair(device.vault, root, device.clock).finish_after_restore(access)
    has_fetched = bool(repaired and repaired.has_fetched)
    with opening.opened(root) as session:
        opening.index_everything(session)
        waiting = len(session.vault.spool.waiting())
        entries = session.diary.entries.count(Scope.on_screen())
        targets = ", ".join(each.access.address for each in session.targets.all()) or "nothing yet"
    for loss in work.losses:
        warn(loss)
    for other in choice.others:
        if other is not choice.fuller:
            warn(
                f"Another device or diary left the snapshot {other}. It may hold entries that this one lacks."
            )
    if work.never_backed_up:
        warn(f"Recordings that were damaged before they were backed up: {work.never_backed_up}.")
    if waiting:
        warn(f"Recordings not yet filed: {waiting}. `daystone run` or `daystone catch-up` files them.")
    if opens_with_recovery_key:
        warn("The recovery key stands in for the passphrase. Run `daystone passphrase change`.")
    record = {"restored": True, "entries": entries, "recordings_waiting": waiting, "losses": work.losses}
    lines = [
        f"Restored the backup of {choice.snapshot.manifest.time:%Y-%m-%d %H:%M} into {device.places.home}. "
        f"Entries: {entries:,}.",
        *(repaired.told_in(languages()["en"]) if repaired and (has_fetched or repaired.awaited) else ()),
        f"This device will back up to {targets}. If the old one is gone for good, "
        "`daystone backup retire` clears its backups away.",
    ]
    if (fuller := choice.fuller) and not has_fetched:
        record["fuller"] = _record(fuller)
        lines.insert(
            0,
            f"A FULLER BACKUP IS THERE TOO: {fuller}. The one restored has {entries:,}. Unless you erased "
            f"the rest yourself, restore into an empty folder with --snapshot {fuller.id}. That one knows "
            "nothing of what you have hidden or corrected since it was made.",
        )
    show(_record(choice.snapshot) | record, "\n".join(lines))


def _record(found: FoundDiary) -> dict[str, object]:
    made = found.manifest.time.isoformat(timespec="seconds")
    return {"snapshot": found.id, "time": made, "entries": found.manifest.entries}
