"""The pinned models and the sets that they form."""

from importlib import resources
from pathlib import PurePosixPath
from typing import Annotated, Literal, get_args

import msgspec

from daystone.base.errors import BadInputError

Role = Literal["quick-recogniser", "careful-recogniser", "embedder", "language-model", "voice-en", "voice-zh"]
Layout = Literal["ctranslate2", "gguf", "piper"]
Conversion = Literal["whisper", "bert", "smollm"]

ROLES: tuple[Role, ...] = get_args(Role)
# Without the others Daystone still hears, finds and speaks.
ESSENTIAL_ROLES: tuple[Role, ...] = ("quick-recogniser", "embedder", "voice-en")
SET_NAMES = ("demo", "pi", "nas")


class PinnedFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    size: Annotated[int, msgspec.Meta(gt=0)]
    sha256: Annotated[str, msgspec.Meta(pattern="^[0-9a-f]{64}$")]

    @property
    def name(self) -> str:
        return PurePosixPath(self.path).name


class Model(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    repository: str
    revision: str
    licence: str
    layout: Layout
    files: tuple[PinnedFile, ...]
    conversion: Conversion | None = None
    languages: tuple[str, ...] = ()
    notice: str = ""

    @property
    def download_bytes(self) -> int:
        return sum(file.size for file in self.files)

    @property
    def main_file(self) -> str:
        """What an engine opens inside the model's folder; empty when it opens the folder itself."""
        if self.layout == "ctranslate2":
            return ""
        if self.conversion:
            return "model.gguf"
        return max(self.files, key=lambda file: file.size).name


class Catalogue(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    sets: dict[str, dict[Role, str]]
    models: tuple[Model, ...]

    def models_of(self, set_name: str) -> dict[Role, Model]:
        if set_name not in self.sets:
            raise BadInputError(f"There is no model set {set_name!r}. Choose one of: {', '.join(self.sets)}.")
        by_name = {model.name: model for model in self.models}
        return {role: by_name[name] for role, name in self.sets[set_name].items()}


def load_catalogue() -> Catalogue:
    content = resources.files(__package__).joinpath("catalogue.toml").read_bytes()
    return msgspec.toml.decode(content, type=Catalogue)
