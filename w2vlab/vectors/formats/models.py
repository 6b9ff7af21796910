"""The token vectors of a spaCy pipeline, or of a model with safetensors and a tokenizer.json."""

import json
import re
from collections import defaultdict
from collections.abc import Callable

import numpy as np

from w2vlab.errors import LabError
from w2vlab.prose import counted
from w2vlab.vectors.formats.packing import Unpacked
from w2vlab.vectors.formats.rows import Rows, matrix_rows, some
from w2vlab.vectors.formats.wordlists import read_array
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


_SPACY_SYMBOLS = {
    **{401: "agent", 405: "aux", 407: "cc", 411: "cop", 415: "det", 423: "mark", 424: "meta"},
    **{431: "num", 432: "number", 441: "possessive", 443: "prep", 449: "root"},
}
"""Words that are also names in spaCy's grammar, and so have a fixed key in place of a hash."""


def spacy_rows(found: Unpacked) -> Rows:
    """One word for each vector, most frequent first, which is the order of key2row.

    spaCy points rare words at a commoner word's vector. As words of their own they would tie at
    cosine 1, and crowd out every real neighbour.
    """
    import msgpack

    try:
        keys = msgpack.unpackb(found.side_file("key2row"), strict_map_key=False)
        if not keys:
            raise LabError(
                "this spaCy pipeline has no table of word vectors. "
                "Pipelines that end in md or lg have one, unless theirs is a floret table."
            )
        strings = json.loads(found.side_file("strings.json"))
        encoded = [each.encode(errors="backslashreplace") for each in strings]
        names = dict(zip(murmur_hashes(encoded), strings, strict=True)) | _SPACY_SYMBOLS
        rows = {names[key]: row for key, row in keys.items() if key in names}
        owners: dict[int, str] = {}
        for word, row in rows.items():
            owners.setdefault(row, word.lower() if rows.get(word.lower()) == row else word)
        vectors = read_array(found.stream)[list(owners)]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise LabError("its key2row, strings.json and vectors do not fit together.") from error
    lower = {word.lower() for word in owners.values()}
    sharers = [word for word in rows if word.lower() not in lower]
    result = matrix_rows([w.encode(errors="backslashreplace") for w in owners.values()], vectors)
    if sharers:
        result.repairs.append(
            f"Left out {counted(len(sharers), 'word')} to which spaCy only lends another word's "
            f"vector: {some(sharers)}."
        )
    return result


def model2vec_rows(found: Unpacked) -> Rows:
    """The tokens that start a word, each with the vector that model2vec gives it."""
    tokenizer = found.side_file("tokenizer.json")

    def read(start: int, size: int) -> bytes:
        found.stream.seek(start)
        return found.stream.read(size)

    try:
        index, _ = tensors_in(read)
        if not (tables := [name for name in ("embeddings", "embedding.weight") if name in index]):
            raise LabError("it is a neural network, not a model2vec table of vectors.")
        table = tensor_in(read, tables[0])
        tokens = tensor_in(read, "mapping") if "mapping" in index else np.arange(len(table))
        words = whole_words(tokenizer)
        rows = list(words.values())
        vectors = table[tokens[rows]].astype(np.float32).reshape(len(rows), table.shape[1])
        if "weights" in index:
            vectors *= tensor_in(read, "weights")[rows, None]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise LabError(
            "its model.safetensors or tokenizer.json is damaged or cut short."
        ) from error
    result = matrix_rows([word.encode(errors="backslashreplace") for word in words], vectors)
    if pieces := len(tokens) - len(words):
        kinds = counted(pieces, "word piece or special token", "word pieces and special tokens")
        result.repairs.append(f"Left out {kinds}.")
    return result


def murmur_hashes(strings: list[bytes]) -> list[int]:
    """spaCy's keys: Appleby's MurmurHash64A with seed 1, for all strings of a length at once."""
    m, r = np.uint64(0xC6A4A7935BD1E995), np.uint64(47)
    by_length = defaultdict(list)
    for place, string in enumerate(strings):
        by_length[len(string)].append(place)
    hashes = np.zeros(len(strings), np.uint64)
    for length, places in by_length.items():
        padded = np.array([strings[place] for place in places], f"S{length // 8 * 8 + 8}")
        *blocks, tail = padded.view("<u8").reshape(len(places), -1).T
        h = np.full(len(places), length, np.uint64) * m ^ np.uint64(1)
        for block in blocks:
            k = block * m
            h = (h ^ (k ^ k >> r) * m) * m
        h = (h ^ tail) * m if length % 8 else h
        h = (h ^ h >> r) * m
        hashes[places] = h ^ h >> r
    return hashes.tolist()
