"""Fill the layers of a CTranslate2 specification from a checkpoint, quantising each matrix as it is read."""

from pathlib import Path
from typing import Any

import numpy as np

from daystone.engines.models.convert.checkpoint import Checkpoint

INT8_LIMIT = 127


def fill_matrix(layer: Any, checkpoint: Checkpoint, *modules: str) -> None:
    """Stack the modules' weights as 8-bit rows, each with the scale that its largest value needs."""
    rows, scales = [], []
    for module in modules:
        for block in checkpoint.row_blocks(f"{module}.weight"):
            largest = np.abs(block).max(axis=1)
            scale = INT8_LIMIT / np.where(largest > 1e-30, largest, INT8_LIMIT)
            rows.append(np.rint(block * scale[:, np.newaxis]).astype(np.int8))
            scales.append(scale)
    layer.weight = np.concatenate(rows)
    layer.weight_scale = np.concatenate(scales)


def fill_linear(layer: Any, checkpoint: Checkpoint, *modules: str) -> None:
    """Several modules are fused into one layer. One without a bias, such as Whisper's keys, gets zeros."""
    fill_matrix(layer, checkpoint, *modules)
    zeros = np.zeros(len(layer.weight) // len(modules), dtype=np.float32)
    biases = (f"{module}.bias" for module in modules)
    layer.bias = np.concatenate([checkpoint.tensor(b) if b in checkpoint.names else zeros for b in biases])


def fill_norm(layer: Any, checkpoint: Checkpoint, module: str) -> None:
    layer.gamma = checkpoint.tensor(f"{module}.weight")
    layer.beta = checkpoint.tensor(f"{module}.bias")


def save(spec: Any, checkpoint: Checkpoint, target: Path) -> None:
    spec.register_vocabulary(checkpoint.vocabulary())
    for path in checkpoint.tokenizer_files:
        spec.register_file(str(path))
    spec.validate()
    spec.optimize()  # Stores tied weights once.
    spec.save(str(target))
