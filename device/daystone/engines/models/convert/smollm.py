"""SmolLM2 as a Q8_0 GGUF file, so that the demo runs the same language model code as the larger sets."""

from pathlib import Path

import gguf
import numpy as np
from numpy.typing import NDArray

from daystone.engines.models.convert.checkpoint import Checkpoint

EIGHT_BIT = gguf.GGMLQuantizationType.Q8_0


def convert(source: Path, target: Path) -> None:
    checkpoint = Checkpoint(source)
    writer = gguf.GGUFWriter(target / "model.gguf", "llama")
    _add_shape(writer, checkpoint)
    _add_tokenizer(writer, checkpoint)
    _add_weights(writer, checkpoint)
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _add_shape(writer: gguf.GGUFWriter, checkpoint: Checkpoint) -> None:
    config = checkpoint.config
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: gguf.GGUFWriter, checkpoint: Checkpoint) -> None:
    tokenizer = checkpoint.read_json("tokenizer.json")
    tokens = checkpoint.vocabulary()
    markers = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if t in markers else gguf.TokenType.NORMAL for t in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(checkpoint.config["bos_token_id"])
    writer.add_eos_token_id(checkpoint.config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(checkpoint.read_json("tokenizer_config.json")["chat_template"])


def _add_weights(writer: gguf.GGUFWriter, checkpoint: Checkpoint) -> None:
    config = checkpoint.config
    gguf_names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name in sorted(checkpoint.names):
        gguf_name = f"{gguf_names[name.removesuffix('.weight')]}.weight"
        tensor = checkpoint.tensor(name)
        if name.endswith("q_proj.weight"):
            tensor = _interleave_halves(tensor, config["num_attention_heads"])
        elif name.endswith("k_proj.weight"):
            tensor = _interleave_halves(tensor, config["num_key_value_heads"])
        if tensor.ndim == 1:
            writer.add_tensor(gguf_name, tensor)
        else:
            writer.add_tensor(gguf_name, gguf.quantize(tensor, EIGHT_BIT), raw_dtype=EIGHT_BIT)


def _interleave_halves(matrix: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """The checkpoint rotates a head's first half against its second; llama.cpp rotates neighbouring rows."""
    order = np.arange(len(matrix)).reshape(heads, 2, -1).transpose(0, 2, 1).ravel()
    return matrix[order]
