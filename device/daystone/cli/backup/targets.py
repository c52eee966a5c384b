"""Adding backup targets, and running and checking backups."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from datetime import datetime

import click

from daystone.app.session import Session
from daystone.backup.address import Access, check_folder
from daystone.backup.backups import Report
from daystone.backup.device_folder import DeviceFolder
from daystone.backup.retrieval.finding import latest_on
from daystone.backup.retrieval.other_devices import count_unknown
from daystone.backup.targets import TargetStatus
from daystone.base.errors import BadInputError, DamagedError, DaystoneError
from daystone.base.progress import byte_bar
from daystone.cli import opening
from daystone.cli.backup.credentials import Credentials, with_credentials
from daystone.cli.output import end_with, json_option, show, warn
from daystone.repair.shortfall import Shortfalls
from daystone.vault.passphrases import is_guessable

_MOST_DAMAGE_SHOWN = 10


@click.group()
def backup() -> None:
    """Keep encrypted backups on a disk, a NAS or a cloud."""


@backup.command()
@click.option("--recovery-key-only", is_flag=True, help="Put no key there that a passphrase opens.")
@json_option
@with_credentials
def add(credentials: Credentials, recovery_key_only: bool) -> None:
    """Test a TARGET and back up to it from now on.

    \b
    /media/usb/diary                  a folder
    https://HOST/FOLDER               WebDAV
    sftp://HOST/FOLDER
    smb://HOST/SHARE/FOLDER
    s3://ENDPOINT/BUCKET/FOLDER
    """
    device, address = opening.this_device(), credentials.access.address
    root, passphrase = opening.unlock_with_passphrase(device)
    if not recovery_key_only and is_guessable(passphrase):
        raise BadInputError(
            "Your passphrase is too easy to guess to let its key lie on a target. "
            "Run `daystone passphrase change`, or add the target with --recovery-key-only."
        )
    if check_folder(credentials.access, device.places.home):
        warn(f"{address} is on the diary's own disk, so it will not outlive that. Add another target too.")
    with opening.opened(root) as session:
        known = session.targets.at(address)
        holds_key = not recovery_key_only and (known is None or known.holds_key)
        others = credentials.attempt(lambda access: session.backups.add(access, holds_key))
    if others:
        warn("Earlier backups of this diary are there too, and stay until `daystone backup retire`.")
    if credentials.access.scheme.endswith("http") and credentials.access.user:
        warn("The backup is encrypted, but over plain http the sign-in is not. Use https if you can.")
    show(
        {"target": address},
        f"{address} works. The running appliance now backs up to it by itself, and `daystone backup run` "
        "does so at once.",
    )


@backup.command()
@click.argument("target", required=False)
@click.option("--locked", is_flag=True, help="Without the passphrase: copy waiting recordings to folders.")
def run(target: str | None, locked: bool) -> None:
    """Back up now, to every target or to one, and repair any damage that has been found."""
    if locked:
        end_with(list(_copy_takes()))
        return
    with opening.opened() as session:
        end_with(_for_each(session, _chosen(session, target), session.backups.run, _show_run))


def _copy_takes() -> Iterator[DaystoneError]:
    device = opening.this_device()
    device.vault.require()
    for folder in device.outbox.folders():
        try:
            copied = device.outbox.copy_takes(folder, device.spool)
        except DaystoneError as error:
            yield error
        else:
            show({"target": folder.address, "files_sent": copied}, f"{folder.address}: {copied} copied.")


def _show_run(address: str, report: Report) -> None:
    sent = f"backed up, {report.bytes_sent / 1e6:,.2f} MB sent" if report.files_sent else "up to date"
    repaired = " The damage is repaired." if report.damage else ""
    show({"target": address, **asdict(report)}, f"{address}: {sent}.{repaired}")


def back_up(session: Session, is_wanted: Callable[[TargetStatus], bool]) -> list[DaystoneError]:
    targets = [each for each in session.targets.all() if is_wanted(each)]
    return _for_each(session, targets, session.backups.run, lambda *_: None)


def back_up_what_is_due(session: Session) -> list[DaystoneError]:
    now = session.clock.now().time
    return back_up(session, lambda target: target.is_behind(session.backups.revision(), now))


def back_up_if_asked(session: Session) -> None:
    """After "back up now" was typed, when there may be no appliance to act on it."""
    for failure in back_up(session, lambda target: target.requested):
        warn(failure)


@backup.command()
@click.argument("target", required=False)
def verify(target: str | None) -> None:
    """Read back all of this device's backup. It only reports; `backup run` repairs."""

    def done(address: str, report: Report) -> None:
        verdict = f"DAMAGED in {len(report.damage)} of them" if report.damage else "all whole"
        record = {"target": address, "files_checked": report.files_checked, "damage": report.damage}
        show(record, f"{address}: files checked: {report.files_checked:,}; {verdict}.")
        if report.damage:
            raise DamagedError("Run `daystone backup run` to repair it from this device.")

    with opening.opened() as session:
        end_with(_for_each(session, _chosen(session, target), session.backups.verify, done))


def _for_each(
    session: Session,
    targets: Iterable[TargetStatus],
    work: Callable[[str], Report],
    done: Callable[[str, Report], None],
) -> list[DaystoneError]:
    """One target failing never holds up the others."""
    failures = []
    for address in (each.access.address for each in targets):
        try:
            with byte_bar(desc=address) as bar:
                session.backups.progress = bar.update
                report = work(address)
            for line in (*report.damage[:_MOST_DAMAGE_SHOWN], *report.warnings):
                warn(line)
            done(address, report)
        except DaystoneError as error:
            failures.append(error)
    return failures


@backup.command("list")
def list_targets() -> None:
    """Show each target, and its last backup."""
    with opening.opened() as session:
        for each in session.targets.all():
            last = datetime.fromtimestamp(each.succeeded, session.clock.zone) if each.succeeded else None
            record = {
                "target": each.access.address,
                "last_backup": last and last.isoformat(timespec="seconds"),
                "overdue": each.is_overdue(session.clock.now().time.timestamp()),
                "recovery_key_only": not each.holds_key,
                "trouble": each.trouble or None,
            }
            when = f"last backup {last:%Y-%m-%d %H:%M}" if last else "no backup yet"
            only = "" if each.holds_key else "  (recovery key only)"
            show(record, f"{each.access.address}  {when}{only}\n  {each.trouble}".rstrip())


@backup.command()
@click.argument("target")
def remove(target: str) -> None:
    """Stop backing up to a TARGET. What is there stays."""
    with opening.opened() as session:
        [status] = _chosen(session, target)
        session.backups.remove(status)
    show(
        {"removed": status.access.address},
        "Daystone no longer uses it. The backup there stays as it is, with any key that it holds.",
    )


@backup.command()
@click.argument("target")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.option("--even-unknown", is_flag=True, help="Even if they hold entries that this diary lacks.")
def retire(target: str, yes: bool, even_unknown: bool) -> None:
    """Erase what other devices have backed up of this diary on a TARGET, as after replacing one."""
    with opening.opened() as session:
        [status] = _chosen(session, target)
        backups, vault, address = session.backups, session.vault, status.access.address
        if not even_unknown and address in Shortfalls(vault.database).awaited():
            raise BadInputError(
                "Nothing was erased. A repair went on without this backup. "
                "Run `daystone repair` first, to fetch what the diary lacks."
            )
        backups.run(address)
        if backups.verify(address).damage:
            raise DamagedError("This device's own backup is damaged, so nothing was erased.")
        with backups.opened(address) as (status, opened):
            others = DeviceFolder(opened, vault.root, status.device_folder).others()
            for device_folder in others:
                warn(f"To be erased: {latest_on(device_folder) or device_folder.device}")
                if not even_unknown and (unknown := count_unknown(device_folder, vault)):
                    raise BadInputError(
                        f"Nothing was erased. Entries or recordings that this diary lacks: {unknown:,}. "
                        "If you erased them yourself, give --even-unknown. To keep them, restore that "
                        "snapshot into another folder, and export and import it. That also brings back, "
                        "as they were then, any that you have erased since, so look them over."
                    )
            if others and not yes and not (opening.can_ask() and click.confirm("Erase for good?", err=True)):
                raise BadInputError("Nothing was erased. Confirm, or give --yes.")
            for device_folder in others:
                device_folder.erase()
    show({"erased": len(others)}, f"Backups of other devices erased: {len(others)}.")


def _chosen(session: Session, target: str | None) -> list[TargetStatus]:
    targets = session.targets
    if target:
        return [targets.require(Access.parse(target).address)]
    if not targets.all():
        raise BadInputError("There is no backup target yet. Add one with `daystone backup add`.")
    return targets.all()
