"""Which model fills each role and whether it is here. Every command imports this, so it stays light."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType

from daystone.base.errors import BadInputError, ModelMissingError
from daystone.engines.models.catalogue import ROLES, Catalogue, Model, Role, load_catalogue
from daystone.engines.models.install_record import is_installed
from daystone.engines.models.own import fault_of, locate

# Where a model is put together while it is fetched.
INCOMING = ".incoming"


@dataclass(frozen=True)
class ModelStatus:
    role: Role
    name: str
    path: Path
    present: bool
    languages: tuple[str, ...]
    download_bytes: int


class ModelStore:
    def __init__(
        self,
        folder: Path,
        set_name: str,
        own: Mapping[str, Path] = MappingProxyType({}),
        *,
        catalogue: Catalogue | None = None,
    ) -> None:
        if unknown := sorted(set(own) - set(ROLES)):
            raise BadInputError(f"{unknown[0]!r} is not a model role. The roles are: {', '.join(ROLES)}.")
        self.folder = folder.absolute()
        self.set_name = set_name
        self._own = {role: path.expanduser().absolute() for role, path in own.items()}
        self._models = (catalogue or load_catalogue()).models_of(set_name)

    def listing(self) -> list[ModelStatus]:
        return [status for role in ROLES if (status := self.status(role))]

    def status(self, role: Role) -> ModelStatus | None:
        if role in self._own:
            path = locate(role, self._own[role])
            return ModelStatus(role, path.name, path, fault_of(role, path) is None, (), 0)
        if model := self._models.get(role):
            home = self.folder_of(model)
            present = is_installed(model, home)
            return ModelStatus(
                role, model.name, home / model.main_file, present, model.languages, model.download_bytes
            )
        return None

    def find(self, role: Role) -> Path | None:
        status = self.status(role)
        return status.path if status and status.present else None

    def require(self, role: Role) -> Path:
        if path := self.find(role):
            return path
        raise self.absence(role)

    def absence(self, role: Role) -> ModelMissingError:
        """Why a role has no model, and what to do about it."""
        if role in self._own:
            path = locate(role, self._own[role])
            return ModelMissingError(
                f"Your own {role}, {path}, {fault_of(role, path)}. "
                f"Correct or remove `{role}` under [models] in settings.toml."
            )
        if model := self._models.get(role):
            state = "incomplete or out of date" if self.folder_of(model).is_dir() else "missing"
            return ModelMissingError(f"The {role} {model.name} is {state}. Run `daystone models fetch`.")
        return ModelMissingError(
            f"The model set {self.set_name} has no {role}. Choose another set under [models] in "
            f"settings.toml and run `daystone models fetch`, or point `{role}` there at a model of your own."
        )

    def pinned(self, role: Role) -> Model | None:
        """The catalogue's model for a role, unless the owner's takes its place."""
        return None if role in self._own else self._models.get(role)

    def installed(self) -> dict[Role, Model]:
        """The catalogue's models that are here and in use."""
        return {it.role: model for it in self.listing() if it.present and (model := self.pinned(it.role))}

    def share_fetched(self, model: ModelStatus) -> float:
        """From the files, so that it shows a fetch by any process, and one that was broken off."""
        if model.present or not model.download_bytes:
            return float(model.present)
        with suppress(OSError):
            sources = self.folder / INCOMING / model.name / "sources"
            return sum(path.stat().st_size for path in sources.iterdir()) / model.download_bytes
        return 0.0

    def folder_of(self, model: Model) -> Path:
        return self.folder / model.name
