"""A model's table of tokens: the numbers in a safetensors file, and the words in tokenizer.json."""

import json
import re
from collections.abc import Callable

import numpy as np

from w2vlab.errors import LabError
from w2vlab.words.rules import UNSPACED_SCRIPTS

_DTYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "I8": "i1", "I32": "<i4", "I64": "<i8"}
_LONGEST_HEADER = 1 << 24
_RESERVED = re.compile(r"\[(unused\d+|PAD|UNK|CLS|SEP|MASK)\]")
_UNSPACED = re.compile(f"[{UNSPACED_SCRIPTS}]+")
"""Thai, Lao, Japanese and Chinese, where no space marks the start of a word."""
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTE_OF = dict(enumerate((byte for byte in range(256) if byte not in _PRINTABLE), start=256))
"""Byte-level tokenizers spell the other bytes with letters from U+0100 on: a space is Ġ."""

Read = Callable[[int, int], bytes | bytearray]
"""Given a start and a size, those bytes of a file."""


def tensors_in(read: Read) -> tuple[dict[str, dict], int]:
    """A safetensors file's index by name, and where its numbers start."""
    size = int.from_bytes(read(0, 8), "little")
    if not 0 < size < _LONGEST_HEADER:
        raise LabError("its table is not a safetensors file.")
    return json.loads(read(8, size)), 8 + size


def tensor_in(read: Read, name: str) -> np.ndarray:
    """One tensor of a safetensors file, of which nothing else is read."""
    index, first = tensors_in(read)
    if (kind := index[name]["dtype"]) not in _DTYPES:
        raise LabError(f"its numbers are of type {kind}. Save them as float32.")
    start, end = index[name]["data_offsets"]
    numbers = np.frombuffer(read(first + start, end - start), _DTYPES[kind])
    return numbers.reshape(index[name]["shape"])


def whole_words(tokenizer: bytes) -> dict[str, int]:
    """The row of each token that starts a word, in order of row, less the mark that says so."""
    described = json.loads(tokenizer)
    vocabulary = described["model"]["vocab"]
    if isinstance(vocabulary, list):
        vocabulary = {token: row for row, (token, _) in enumerate(vocabulary)}
    special = {each["content"] for each in described.get("added_tokens", ()) if each["special"]}
    tokens = [t for t in sorted(vocabulary, key=vocabulary.get) if t not in special]
    marked = {mark: sum(token[:1] == mark for token in tokens) for mark in "Ġ▁"}
    mark = next((mark for mark, count in marked.items() if 10 * count > len(tokens)), "")
    words: dict[str, int] = {}
    for token in tokens:
        if word := _word_of(token, mark):
            words.setdefault(word, vocabulary[token])
    return words


def _word_of(token: str, mark: str) -> str:
    """The word that a token starts; empty for one that continues a word or stands for none."""
    if not mark:
        return "" if token.startswith("##") or _RESERVED.fullmatch(token) else token
    if not token.startswith(mark):
        return token if _UNSPACED.fullmatch(token) else ""
    if mark == "▁":
        return token[1:].replace(mark, "_")
    try:
        return "_".join(token[1:].translate(_BYTE_OF).encode("latin-1").decode().split())
    except UnicodeError:  # It ends inside a character.
        return ""
