"""Two embeddings of English words. Each gives a row of length 1 for each word, or of zeros."""

from pathlib import Path

import msgpack
import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MINILM = "Xenova/all-MiniLM-L6-v2"
_BATCH = 256


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return (matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)).astype(np.float32)


def minilm_vectors(words: list[str], cache: Path) -> np.ndarray:
    """The model is slow, so its vectors are kept in the folder `cache`."""
    path, kept = cache / "minilm.npz", {}
    if path.exists():
        with np.load(path) as saved:
            kept = dict(zip(saved["words"].tolist(), saved["vectors"], strict=True))
    if missing := sorted(set(words) - kept.keys(), key=lambda word: (len(word), word)):
        kept |= zip(missing, _encoded(missing), strict=True)
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(path, words=list(kept), vectors=list(kept.values()))
    vectors = np.array([kept[word] for word in words])
    return unit_rows(vectors - vectors.mean(axis=0))


def _encoded(words: list[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json"))
    tokenizer.enable_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MINILM, "onnx/model.onnx"), options)
    rows = []
    for start in range(0, len(words), _BATCH):
        batch = tokenizer.encode_batch(words[start : start + _BATCH])
        ids, mask = np.array([text.ids for text in batch]), np.array([text.attention_mask for text in batch])
        tokens = model.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        rows.append((tokens * mask[:, :, None]).sum(axis=1))
    return unit_rows(np.concatenate(rows))


def spacy_vectors(words: list[str], model: Path) -> np.ndarray:
    """Read the word vectors of en_core_web_lg from its files, so that spaCy itself is not needed."""
    path = next(model.rglob("vocab/vectors"))
    table = np.load(path, mmap_mode="r")
    rows = msgpack.unpackb(path.with_name("key2row").read_bytes(), strict_map_key=False)
    vectors = np.zeros((len(words), table.shape[1]), np.float32)
    for number, word in enumerate(words):
        for token in word.replace("-", " ").replace("’s", "").split():
            if (row := rows.get(_spacy_key(token))) is not None:
                vectors[number] += table[row]
    vectors = unit_rows(vectors)
    return unit_rows(vectors - vectors.mean(axis=0) * vectors.any(axis=1, keepdims=True))


def _spacy_key(token: str) -> int:
    """MurmurHash64A with the seed 1, by which spaCy files its words."""
    factor, mask, data = 0xC6A4A7935BD1E995, 2**64 - 1, token.encode()
    key = 1 ^ (len(data) * factor & mask)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = block * factor & mask
            block = (block ^ block >> 47) * factor & mask
        key = (key ^ block) * factor & mask
    key = (key ^ key >> 47) * factor & mask
    return key ^ key >> 47
