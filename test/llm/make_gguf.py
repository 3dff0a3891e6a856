"""Fetches the tests' model from the hub and writes it as GGUF, with no need of torch.

Usage: python make_gguf.py OUTPUT
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
import safetensors
from huggingface_hub import hf_hub_download

REPOSITORY = 'HuggingFaceTB/SmolLM2-135M-Instruct'


def fetch(name):
    return Path(hf_hub_download(REPOSITORY, name)).read_bytes()


def add_shape(writer, config):
    writer.add_context_length(config['max_position_embeddings'])
    writer.add_embedding_length(config['hidden_size'])
    writer.add_block_count(config['num_hidden_layers'])
    writer.add_feed_forward_length(config['intermediate_size'])
    writer.add_head_count(config['num_attention_heads'])
    writer.add_head_count_kv(config['num_key_value_heads'])
    writer.add_layer_norm_rms_eps(config['rms_norm_eps'])
    writer.add_rope_freq_base(config['rope_theta'])


def add_tokenizer(writer, config):
    tokenizer = json.loads(fetch('tokenizer.json'))
    ids = tokenizer['model']['vocab']
    tokens = sorted(ids, key=ids.get)
    special = {token['content'] for token in tokenizer['added_tokens']}
    writer.add_tokenizer_model('gpt2')
    writer.add_tokenizer_pre('smollm')
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer['model']['merges'])
    writer.add_bos_token_id(config['bos_token_id'])
    writer.add_eos_token_id(config['eos_token_id'])
    writer.add_add_bos_token(False)
    writer.add_chat_template(json.loads(fetch('tokenizer_config.json'))['chat_template'])


def add_weights(writer, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config['num_hidden_layers'])
    half_head = config['hidden_size'] // config['num_attention_heads'] // 2
    for name, tensor in sorted(safetensors.deserialize(fetch('model.safetensors'))):
        # A bfloat16 is the top half of a float32.
        bits = np.frombuffer(tensor['data'], np.uint16).astype(np.uint32) << 16
        weights = bits.view(np.float32).reshape(tensor['shape'])
        if name.endswith(('q_proj.weight', 'k_proj.weight')):
            # llama.cpp rotates neighbouring rows of a head, where the hub's layout pairs halves.
            halves = weights.reshape(-1, 2, half_head, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType['Q8_0' if weights.ndim == 2 else 'F32']
        known_as = names.get_name(name, try_suffixes=['.weight'])
        writer.add_tensor(known_as, gguf.quantize(weights, kind), raw_dtype=kind)


def main(output):
    config = json.loads(fetch('config.json'))
    unfinished = output.with_suffix('.part')
    writer = gguf.GGUFWriter(unfinished, 'llama')
    add_shape(writer, config)
    add_tokenizer(writer, config)
    add_weights(writer, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file(progress=True)
    writer.close()
    unfinished.replace(output)


if __name__ == '__main__':
    main(Path(sys.argv[1]))
