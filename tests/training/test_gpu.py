"""No test needs a GPU: a second name for the CPU stands in for one."""

import json
import subprocess
import sys
import weakref
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from w2vlab.errors import LabError
from w2vlab.training.methods import train
from w2vlab.training.word2vec import gpu, loop
from w2vlab.workspace.models import open_stored, run_entry, save_run
from w2vlab.workspace.record import record_of
from w2vlab.workspace.store import Store

NO_KERNEL = RuntimeError("CUDA error: no kernel image is available\nCompile with more.")
NO_MEMORY = torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2.00 GiB")


@pytest.fixture
def card(monkeypatch, tmp_path):
    """Real steps on both devices, by a clock on which a pass takes `seconds[device]`."""
    card = SimpleNamespace(seconds={"cpu": 1, "cuda": 0.2}, fault=None, passes=[], now=0, last=None)
    epoch = loop.Loop.epoch

    def timed_epoch(self, *arguments):
        card.passes.append(device := self.settings.device)
        card.now, card.last = card.now + card.seconds[device], weakref.ref(self.weights)
        if card.fault and device == "cuda":
            raise type(card.fault)(*card.fault.args)
        return epoch(self, *arguments)

    monkeypatch.setenv("W2VLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda: "Card")
    monkeypatch.setattr(loop, "torch_device", lambda name: torch.device("cpu", name.count("d")))
    monkeypatch.setattr(loop.Loop, "epoch", timed_epoch)
    monkeypatch.setattr(gpu, "perf_counter", lambda: card.now)
    monkeypatch.setattr(gpu, "_chosen", {})
    monkeypatch.setattr(gpu, "LEAST_SECONDS", 0)
    monkeypatch.setattr(gpu, "TRIAL_WORDS", 500)
    return card


def test_a_short_job_never_touches_the_gpu(card, toy, monkeypatch):
    monkeypatch.setattr(gpu, "LEAST_SECONDS", 10)
    monkeypatch.setattr(torch.cuda, "is_available", pytest.fail)
    assert (train(toy, epochs=1).device, card.passes) == ("cpu", ["cpu"])


@pytest.mark.parametrize("method", ["sgns", "cbow", "fasttext"])
def test_the_trial_runs_once_and_leaves_the_vectors_alone(card, toy, method):
    first, second = (train(toy, method, epochs=1) for _ in range(2))
    assert (first.device, first.settings.device) == ("cuda", "auto")
    assert card.passes == ["cuda"] * 3 + ["cpu"] * 3 + ["cuda"] * 2
    assert np.array_equal(first.embedding.vectors, second.embedding.vectors)


@pytest.mark.parametrize(("first", "later", "device"), [(0.6, 5, "cuda"), (0.7, 0.1, "cpu")])
def test_other_timings_in_a_later_process_do_not_flip_the_choice(card, toy, first, later, device):
    for seed, card.seconds["cuda"] in enumerate((first, later)):
        gpu._chosen.clear()
        assert train(toy, epochs=1, seed=seed).device == device


@pytest.mark.parametrize("fault", [NO_KERNEL, NO_MEMORY])
def test_a_gpu_that_fails_its_trial_is_left_alone_until_the_next_process(card, toy, fault):
    for card.fault, device in ((fault, "cpu"), (None, "cuda"), (fault, "cpu")):
        gpu._chosen.clear()
        assert train(toy, epochs=1).device == device


def test_a_device_that_really_cannot_compute_fails_its_trial(card, toy, monkeypatch):
    devices = {"cuda": torch.device("meta"), "cpu": torch.device("cpu")}
    monkeypatch.setattr(loop, "torch_device", devices.get)
    assert train(toy, epochs=1).device == "cpu"


def test_a_cache_folder_that_cannot_be_written_does_no_harm(card, toy, tmp_path):
    (tmp_path / "cache").touch()
    assert train(toy, epochs=1).device == "cuda"


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (NO_MEMORY, "too little free memory"),
        (RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED"), "too little free memory"),
        (NO_KERNEL, r"failed \(CUDA error: no kernel image is available\)\. Set device to cpu"),
    ],
)
def test_a_fault_in_training_is_explained_and_frees_the_tables(card, toy, fault, message):
    card.fault = fault
    with pytest.raises(LabError, match=message) as kept:
        train(toy, device="cuda")
    assert kept.value
    assert card.last() is None


def test_the_device_that_ran_is_stored_and_recorded(card, toy, tmp_path):
    store = Store(tmp_path / "home")
    key = save_run(store, toy, train(toy, epochs=1), example="toy")
    entry = run_entry(store, key)
    record = record_of(store, entry)
    assert open_stored(store, key).run.device == entry.facts["device"] == "cuda"
    assert json.loads(record.as_json())["device"] == "cuda"
    assert "--device cuda" in record.command
    assert "device cuda" in record.paragraph


def test_settings_and_keys_need_no_torch():
    script = (
        "import sys, w2vlab\n"
        "from w2vlab.training.methods import estimate_seconds, settings_for\n"
        "from w2vlab.workspace.models import Reading, run_key\n"
        "settings = settings_for(toy := w2vlab.example_corpus('toy'))\n"
        "run_key(Reading('toy'), toy, settings), estimate_seconds(toy, settings)\n"
        "print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
