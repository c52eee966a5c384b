"""Models that the owner supplies: what an engine should open, and what is wrong when it cannot."""

from pathlib import Path

from daystone.engines.models.catalogue import Layout, Role

LAYOUTS: dict[Role, Layout] = {
    "quick-recogniser": "ctranslate2",
    "careful-recogniser": "ctranslate2",
    "embedder": "ctranslate2",
    "language-model": "gguf",
    "voice-en": "piper",
    "voice-zh": "piper",
}


def locate(role: Role, given: Path) -> Path:
    """Accept a model's file where its folder is needed, and the other way round."""
    try:
        if LAYOUTS[role] == "ctranslate2":
            return given.parent if given.name == "model.bin" and given.is_file() else given
        inside = list(given.glob("*.gguf" if LAYOUTS[role] == "gguf" else "*.onnx"))
    except OSError:
        return given
    return inside[0] if len(inside) == 1 else given


def fault_of(role: Role, path: Path) -> str | None:
    """Finish the sentence "The path ...", or give None when the model's files are all there."""
    try:
        if not path.exists():
            return "does not exist"
        faults = {"ctranslate2": _ctranslate2_fault, "gguf": _gguf_fault, "piper": _piper_fault}
        return faults[LAYOUTS[role]](path)
    except OSError as error:
        return f"cannot be read ({error.strerror})"


def _ctranslate2_fault(path: Path) -> str | None:
    # Without tokenizer.json, faster-whisper would go to the network for one.
    lacking = [name for name in ("model.bin", "config.json", "tokenizer.json") if not _start(path / name)]
    if not _start(path / "vocabulary.json") and not _start(path / "vocabulary.txt"):
        lacking.append("vocabulary.json")
    return f"is not a whole CTranslate2 model folder: it lacks {', '.join(lacking)}" if lacking else None


def _gguf_fault(path: Path) -> str | None:
    return None if _start(path) == b"GGUF" else "is neither a GGUF file nor a folder with exactly one"


def _piper_fault(path: Path) -> str | None:
    if path.suffix != ".onnx" or not _start(path):
        return "is neither a Piper voice's .onnx file nor a folder with exactly one"
    return None if _start(Path(f"{path}.json")) else f"has no {path.name}.json beside it"


def _start(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(4)
