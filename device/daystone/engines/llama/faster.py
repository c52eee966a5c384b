"""A build of llama.cpp for any processor may bring a faster library for those that can run it."""

import ctypes
from importlib.util import find_spec
from pathlib import Path


def load_if_it_runs_here() -> bool:
    """Before llama_cpp is imported. It has the plain library's name, and so is used in its place."""
    spec = find_spec("llama_cpp")
    libraries = Path(spec.origin).parent / "lib" if spec and spec.origin else Path("/nonexistent")
    needs = libraries / "faster/needs"
    processor = Path("/proc/cpuinfo")
    if not needs.exists() or not set(needs.read_text().split()) <= set(processor.read_text().split()):
        return False
    for name in ("libggml-base.so", "faster/libggml-cpu.so"):
        ctypes.CDLL(str(libraries / name), ctypes.RTLD_GLOBAL)
    return True
