"""Whisper as a folder that faster-whisper loads."""

from pathlib import Path
from typing import Any

from ctranslate2.specs import WhisperSpec

from daystone.engines.models.convert.checkpoint import Checkpoint
from daystone.engines.models.convert.layers import fill_linear, fill_matrix, fill_norm, save


def convert(source: Path, target: Path) -> None:
    checkpoint = Checkpoint(source)
    config = checkpoint.config
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    _fill_encoder(spec.encoder, checkpoint)
    _fill_decoder(spec.decoder, checkpoint)

    generation = checkpoint.read_json("generation_config.json")
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    save(spec, checkpoint, target)


def _fill_encoder(encoder: Any, checkpoint: Checkpoint) -> None:
    for name in ("conv1", "conv2"):
        convolution = getattr(encoder, name)
        convolution.weight = checkpoint.tensor(f"model.encoder.{name}.weight")
        convolution.bias = checkpoint.tensor(f"model.encoder.{name}.bias")
    _fill_stack(encoder, checkpoint, "model.encoder")


def _fill_decoder(decoder: Any, checkpoint: Checkpoint) -> None:
    fill_matrix(decoder.embeddings, checkpoint, "model.decoder.embed_tokens")
    decoder.projection.weight = decoder.embeddings.weight
    decoder.projection.weight_scale = decoder.embeddings.weight_scale
    _fill_stack(decoder, checkpoint, "model.decoder")
    for number, layer in enumerate(decoder.layer):
        module = f"model.decoder.layers.{number}.encoder_attn"
        query, key_and_value, output = layer.attention.linear
        fill_norm(layer.attention.layer_norm, checkpoint, f"{module}_layer_norm")
        fill_linear(query, checkpoint, f"{module}.q_proj")
        fill_linear(key_and_value, checkpoint, f"{module}.k_proj", f"{module}.v_proj")
        fill_linear(output, checkpoint, f"{module}.out_proj")


def _fill_stack(stack: Any, checkpoint: Checkpoint, prefix: str) -> None:
    """What the encoder and the decoder have in common."""
    stack.position_encodings.encodings = checkpoint.tensor(f"{prefix}.embed_positions.weight")
    fill_norm(stack.layer_norm, checkpoint, f"{prefix}.layer_norm")
    for number, layer in enumerate(stack.layer):
        module = f"{prefix}.layers.{number}"
        inputs, output = layer.self_attention.linear
        fill_norm(layer.self_attention.layer_norm, checkpoint, f"{module}.self_attn_layer_norm")
        fill_linear(inputs, checkpoint, *(f"{module}.self_attn.{part}_proj" for part in "qkv"))
        fill_linear(output, checkpoint, f"{module}.self_attn.out_proj")
        fill_norm(layer.ffn.layer_norm, checkpoint, f"{module}.final_layer_norm")
        fill_linear(layer.ffn.linear_0, checkpoint, f"{module}.fc1")
        fill_linear(layer.ffn.linear_1, checkpoint, f"{module}.fc2")
