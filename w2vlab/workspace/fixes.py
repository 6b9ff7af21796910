"""The settings that mend each fault that a verdict can find; empty where none would."""

from typing import Any

import numpy as np

from w2vlab.options import options_of
from w2vlab.text.corpus import Corpus
from w2vlab.training.methods import METHODS, settings_for
from w2vlab.training.run import Run

ADVISED_MIN_COUNT = 5


def min_count_fix(run: Run, counts: np.ndarray) -> dict[str, Any]:
    size = int(np.count_nonzero(counts >= ADVISED_MIN_COUNT))
    if size < 10:
        return {}
    return {"min_count": ADVISED_MIN_COUNT} | (
        {"dim": size // 2} if run.settings.dim > size else {}
    )


def training_fix(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Undo the choices that keep a model from learning; if there were none, train for longer."""
    now, usual = _now_and_usual(run, corpus)
    harmful = {
        "epochs": lambda value, default: value < default,
        "dim": lambda value, default: value <= default / 4,
        "rate": lambda value, default: value != default,
        "noise_power": lambda value, default: value != default,
        "subsample": lambda value, default: value > 0 and (value < default / 3 or not default),
    }
    fix = {
        name: usual[name]
        for name, test in harmful.items()
        if name in now and test(now[name], usual[name])
    }
    if fix or "epochs" not in now:
        return fix
    most = {each.name: each.high for each in options_of(METHODS[run.settings.method].settings)}
    longer = min(3 * now["epochs"], int(most["epochs"] or 0))
    return {"epochs": longer} if longer > now["epochs"] else {}


def overfitting_fix(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Undo the choices that let a model memorise; if there were none, stop sooner."""
    now, usual = _now_and_usual(run, corpus)
    fix = {
        name: usual[name] for name in ("epochs", "rate") if now.get(name, 0) > usual.get(name, 0)
    }
    if not fix and now["dim"] > usual["dim"]:
        fix["dim"] = usual["dim"]
    return fix or {"epochs": max(1, now["epochs"] * 3 // 5)}


def _now_and_usual(run: Run, corpus: Corpus) -> tuple[dict[str, Any], dict[str, Any]]:
    usual = settings_for(corpus, run.settings.method, min_count=run.settings.min_count)
    return vars(run.settings), vars(usual)
