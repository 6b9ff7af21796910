"""A model hub on loopback, with two small models that know the famous sums."""

import re
import threading
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from tests.vectors.test_other_programs import safetensors, tokenizer
from w2vlab.vectors.pretrained import PRETRAINED

PAIRS = [("king", "man"), ("queen", "woman"), ("paris", "france"), ("rome", "italy")]
WORDS = [*(word for pair in PAIRS for word in pair), *(f"w{i}" for i in range(600))]
UNWANTED = 3_000_000
"""Bytes of each model that are not its table."""


def model_files(model, tokens, seed):
    meanings = np.random.default_rng(0).normal(size=(len(WORDS), 60))
    meanings[2] = meanings[0] - meanings[1] + meanings[3]
    meanings[6] = meanings[4] - meanings[5] + meanings[7]
    table = (meanings @ np.random.default_rng(seed).normal(size=(60, 256))).astype("f4")
    weights = safetensors(layers=np.zeros(UNWANTED // 4, "f4"), **{model.table: table})
    folder = f"/{model.name}/resolve/{model.revision}"
    return {f"{folder}/tokenizer.json": tokenizer(tokens), f"{folder}/model.safetensors": weights}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.asked.append(self.path)
        if not self.path.startswith("/cdn"):  # The real hub redirects too.
            return self.reply(302, b"", Location=f"/cdn{self.path}")
        if (data := hub.files.get(self.path.removeprefix("/cdn"))) is None:
            return self.reply(404, b"")
        if hub.ranges and (span := re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")):
            return self.reply(206, data[int(span[1]) : int(span[2]) + 1])
        return self.reply(200, data)

    def reply(self, status, data, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.server.sent += len(data := data[: self.server.breaks_after])
        with suppress(OSError):
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """It stands in for the real hub, and the cache starts empty."""
    first, second = PRETRAINED["english"].models
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.files = model_files(first, [*WORDS[:-20], *(f"##{w}" for w in WORDS[-20:])], 1)
    server.files |= model_files(second, [f"Ġ{word.title()}" for word in WORDS], 2)
    server.asked, server.sent, server.ranges, server.breaks_after = [], 0, True, None
    server.cache = tmp_path / "cache"
    small = tuple(replace(model, size=len(WORDS) * 1040) for model in (first, second))
    monkeypatch.setitem(PRETRAINED, "english", replace(PRETRAINED["english"], models=small))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("W2VLAB_CACHE", str(server.cache))
    monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()
