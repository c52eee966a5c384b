"""Fetching and listing models."""

import click

from daystone.cli import opening
from daystone.cli.output import show, warn
from daystone.engines.models.catalogue import ESSENTIAL_ROLES, SET_NAMES
from daystone.engines.models.store import ModelStore

set_argument = click.argument("set_name", metavar="[SET]", type=click.Choice(SET_NAMES), required=False)


@click.group()
def models() -> None:
    """Fetch or list the models. SET is demo, pi or nas; the default is the one in the settings."""


@models.command()
@set_argument
@click.option(
    "--if-needed", is_flag=True, help="Only before the first diary, or when Daystone cannot hear or speak."
)
@click.option("--skip-restricted", is_flag=True, help="Leave out any model whose licence is in doubt.")
def fetch(set_name: str | None, if_needed: bool, skip_restricted: bool) -> None:
    """Download what is missing."""
    from daystone.engines.models.fetch import fetch_missing

    device = opening.this_device()
    store = device.models_of(set_name) if set_name else device.models
    if if_needed and device.vault.exists() and all(map(store.find, ESSENTIAL_ROLES)):
        return
    failures = fetch_missing(store, warn, lambda notice: not skip_restricted and _agree(notice))
    _show(store)
    for role, error in failures.items():
        warn(f"{role}: {error}")
    if failures:
        raise SystemExit(min(error.exit_code for error in failures.values()))


@models.command("list")
@set_argument
def list_models(set_name: str | None) -> None:
    """Show each role's model, and whether it is here."""
    device = opening.this_device()
    _show(device.models_of(set_name) if set_name else device.models)


def _show(store: ModelStore) -> None:
    for model in store.listing():
        record = {"role": model.role, "name": model.name, "path": str(model.path), "present": model.present}
        show(record, f"{model.role:20}{'here' if model.present else 'missing':9}{model.name}")


def _agree(notice: str) -> bool:
    warn(notice)
    return click.confirm("Download it?", default=True, err=True) if opening.can_ask() else True
