"""The settings that would mend a fault, or improve a sound model; empty where none would."""

from typing import Any

import numpy as np

from w2vlab.options import options_of
from w2vlab.text.corpus import Corpus
from w2vlab.text.language import language_of
from w2vlab.training.methods import METHODS, settings_for
from w2vlab.training.run import Run
from w2vlab.training.word2vec.settings import FEW_WORDS

ADVISED_MIN_COUNT = 5


def min_count_fix(run: Run, counts: np.ndarray) -> dict[str, Any]:
    size = int(np.count_nonzero(counts >= ADVISED_MIN_COUNT))
    if size < 10:
        return {}
    return {"min_count": ADVISED_MIN_COUNT} | (
        {"dim": size // 2} if run.settings.dim > size else {}
    )


def dimensions_fix(run: Run, corpus: Corpus) -> dict[str, Any]:
    now, usual = _now_and_usual(run, corpus)
    return {"dim": usual["dim"]} if now["dim"] <= usual["dim"] / 3 else {}


def next_step(run: Run, corpus: Corpus, short_of_text: bool) -> tuple[dict[str, Any], str]:
    """Settings that would give better vectors from the same text, and a sentence on them."""
    start = getattr(run.settings, "start", None)
    if len(run.embedding) >= FEW_WORDS and start in (None, "random"):
        step = {"start": "counts"} if start else {"method": "sgns"}
        return step, "Skip-gram started from counts finds better neighbours in real text."
    if short_of_text and not run.settings.source and language_of(corpus) == "en":
        step = {"start": "english"} | ({} if start else {"method": "sgns"})
        return step, "Borrowing from general English gives the rarer words good vectors."
    return {}, ""


def training_fix(run: Run, corpus: Corpus) -> dict[str, Any]:
    """Undo the choices that keep a model from learning; if there were none, train for longer."""
    now, usual = _now_and_usual(run, corpus)
    harmful = {
        "start": lambda value, default: (value, default) == ("random", "counts"),
        "epochs": lambda value, default: value < default,
        "rate": lambda value, default: value != default,
        "noise_power": lambda value, default: value != default,
        "subsample": lambda value, default: value > 0 and (value < default / 3 or not default),
    }
    fix = {
        name: usual[name]
        for name, test in harmful.items()
        if name in now and test(now[name], usual[name])
    }
    if "start" in fix:
        fix |= {"epochs": usual["epochs"]}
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
    if fix and now.get("start") != usual.get("start"):  # those values suit only their own start
        fix["start"] = usual["start"]
    if not fix and now["dim"] > usual["dim"]:
        fix["dim"] = usual["dim"]
    return fix or {"epochs": max(1, now["epochs"] * 3 // 5)}


def _now_and_usual(run: Run, corpus: Corpus) -> tuple[dict[str, Any], dict[str, Any]]:
    now = vars(run.settings)
    kept = {"min_count": run.settings.min_count, "start": run.settings.source}
    return now, vars(settings_for(corpus, run.settings.method, **kept))
