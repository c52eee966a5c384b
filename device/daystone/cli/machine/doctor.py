"""Checking that everything Daystone needs is here."""

import click

from daystone.base.settings import Places
from daystone.cli import opening
from daystone.cli.output import show
from daystone.doctor.checks import examine

_MARKS = {"ok": "ok", "warning": "note", "fault": "FAULT"}


@click.command()
def doctor() -> None:
    """Check the diary, its recordings and backups, the models, the libraries and the hardware."""
    exit_code = 0
    for finding in examine(Places.from_environment(), opening.passphrase_from_file):
        record = {"check": finding.check, "status": finding.status, "detail": finding.detail}
        show(record, f"{_MARKS[finding.status]:7}{finding.check:20}{finding.detail}")
        exit_code = exit_code or finding.exit_code
    if exit_code:
        raise SystemExit(exit_code)
