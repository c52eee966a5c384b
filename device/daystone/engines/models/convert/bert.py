"""A BERT sentence encoder as a folder that `ctranslate2.Encoder` loads. Mean pooling needs no pooler."""

from pathlib import Path
from typing import Any

from ctranslate2.specs import TransformerEncoderModelSpec, TransformerEncoderSpec
from ctranslate2.specs.common_spec import Activation, EmbeddingsMerge

from daystone.engines.models.convert.checkpoint import Checkpoint
from daystone.engines.models.convert.layers import fill_linear, fill_matrix, fill_norm, save


def convert(source: Path, target: Path) -> None:
    checkpoint = Checkpoint(source)
    encoder = TransformerEncoderSpec(
        checkpoint.config["num_hidden_layers"],
        checkpoint.config["num_attention_heads"],
        activation=Activation.GELU,
        pre_norm=False,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
        layernorm_embedding=True,
    )
    _fill_embeddings(encoder, checkpoint)
    for number, layer in enumerate(encoder.layer):
        _fill_layer(layer, checkpoint, f"encoder.layer.{number}")
    spec = TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = checkpoint.config["layer_norm_eps"]
    save(spec, checkpoint, target)


def _fill_embeddings(encoder: Any, checkpoint: Checkpoint) -> None:
    words, token_types = encoder.embeddings
    fill_matrix(words, checkpoint, "embeddings.word_embeddings")
    fill_matrix(token_types, checkpoint, "embeddings.token_type_embeddings")
    encoder.scale_embeddings = False
    encoder.position_encodings.encodings = checkpoint.tensor("embeddings.position_embeddings.weight")
    fill_norm(encoder.layernorm_embedding, checkpoint, "embeddings.LayerNorm")


def _fill_layer(layer: Any, checkpoint: Checkpoint, module: str) -> None:
    inputs, output = layer.self_attention.linear
    fill_linear(inputs, checkpoint, *(f"{module}.attention.self.{p}" for p in ("query", "key", "value")))
    fill_linear(output, checkpoint, f"{module}.attention.output.dense")
    fill_norm(layer.self_attention.layer_norm, checkpoint, f"{module}.attention.output.LayerNorm")
    fill_linear(layer.ffn.linear_0, checkpoint, f"{module}.intermediate.dense")
    fill_linear(layer.ffn.linear_1, checkpoint, f"{module}.output.dense")
    fill_norm(layer.ffn.layer_norm, checkpoint, f"{module}.output.LayerNorm")
