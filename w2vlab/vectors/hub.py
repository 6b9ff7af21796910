"""Downloads from Hugging Face's model hub: a small file, or one table out of a large one.

The hub's own client fetches only whole files, and cannot be stopped from its progress bar.
"""

import os
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from w2vlab.errors import LabError
from w2vlab.vectors.formats.models import tensor_in

_CHUNK = 1 << 16
_TIMEOUT_SECONDS = 20
_TRIES = 3


@dataclass(frozen=True)
class HubModel:
    name: str
    revision: str
    """A commit, so that everyone gets the same vectors."""
    table: str
    """The tensor that holds one vector for each token."""
    size: int
    """Bytes of that tensor and of the tokenizer."""


def hub() -> str:
    return (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")


def download_table(model: HubModel, received: Callable[[int], None]) -> tuple[bytes, np.ndarray]:
    """The model's tokenizer.json and its (tokens, dim) table, held in memory alone.

    `received` is told the size of each chunk, and stops the download by raising.
    """
    folder = f"{hub()}/{model.name}/resolve/{model.revision}"
    tokenizer = bytes(_get(f"{folder}/tokenizer.json", 0, None, received))

    def read(start: int, size: int) -> bytearray:
        return _get(f"{folder}/model.safetensors", start, size, received)

    return tokenizer, tensor_in(read, model.table)


def _get(url: str, start: int, size: int | None, received: Callable[[int], None]) -> bytearray:
    """`size` bytes from `start`, or the whole file. A broken range goes on from where it broke."""
    import requests

    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise LabError("HF_HUB_OFFLINE is set, which forbids downloads.")
    data, failures = bytearray(), 0
    while failures < _TRIES:
        data = data if size else bytearray()
        before = len(data)
        headers = {"Range": f"bytes={start + before}-{start + size - 1}"} if size else {}
        try:
            with requests.get(url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS) as reply:
                if not reply.ok:
                    raise LabError(f"{hub()} answered {reply.status_code} {reply.reason}.")
                if size and reply.status_code != requests.codes.partial_content:
                    raise LabError(f"{hub()}, or a proxy before it, will not send part of a file.")
                for chunk in reply.iter_content(_CHUNK):
                    data += chunk
                    received(len(chunk))
            if size in (None, len(data)):
                return data
        except requests.RequestException:
            received(0)
        failures = 0 if size and len(data) > before else failures + 1
    raise LabError(f"{hub()} cannot be reached. Check the network connection, and try again.")
