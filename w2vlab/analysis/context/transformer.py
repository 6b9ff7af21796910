"""The same question put to a real transformer. Needs the `bert` extra and one download."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import pandas as pd

from w2vlab.analysis.context.sentences import sense_cosines
from w2vlab.arguments import explains_arguments
from w2vlab.arrays import unit
from w2vlab.errors import LabError
from w2vlab.progress import Progress, silent
from w2vlab.text.concordance import find_marks

DEFAULT_MODEL = "distilbert/distilbert-base-uncased"
MODELS = {
    DEFAULT_MODEL: "DistilBERT, English (270 MB)",
    "google-bert/bert-base-multilingual-cased": "BERT, many languages (710 MB)",
}
"""All that the lab offers: a typed name could be a path on the server."""
INSTALL = 'pip install ".[bert]"'

_FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
_ONE_AT_A_TIME = Lock()


def is_installed() -> bool:
    return find_spec("transformers") is not None


def fetch_transformer(model: str = DEFAULT_MODEL, progress: Progress = silent) -> str:
    """Download the model unless it is on disk already, load it, and return its name."""
    if not is_installed():
        raise LabError(f"A transformer needs the bert extra. In w2vlab's folder, run: {INSTALL}")
    with _ONE_AT_A_TIME:
        _load(_folder(model, progress))
    return model


@explains_arguments
def transformer_in_context(
    word: str,
    sentences: Sequence[str],
    probes: Sequence[Sequence[str]],
    model: str = DEFAULT_MODEL,
    progress: Progress = silent,
) -> pd.DataFrame:
    """The table that `in_context` gives, from the last layer of a Hugging Face encoder.

    A transformer has no vector without a context, so a sense's probes are read as one short text.
    """
    fetch_transformer(model, progress)
    with _ONE_AT_A_TIME:
        loaded = _load(_folder(model, progress))
        return sense_cosines(
            _vector(loaded, word, [word]),
            {sentence: _vector(loaded, sentence, [word]) for sentence in sentences},
            {", ".join(group): _vector(loaded, " ".join(group), group) for group in probes},
        )


def _folder(model: str, progress: Progress) -> Path:
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from tqdm import tqdm

    class Reporter(tqdm):
        def display(self, *_: Any, **__: Any) -> None:
            """The caller's own progress bar is the only one."""

        def update(self, n: float = 1) -> None:
            self.n += n
            if (self.total or 0) > 1e6:  # bytes of weights, rather than a count of files
                progress(0.9 * min(self.n / self.total, 1), None)

    try:
        stored = [try_to_load_from_cache(model, name) for name in _FILES]
        if all(isinstance(path, str) for path in stored):
            return Path(str(stored[0])).parent
        return Path(snapshot_download(model, allow_patterns=_FILES, tqdm_class=Reporter))
    except LabError:
        raise
    except Exception as error:  # the hub's client raises from several unrelated families
        raise LabError(
            f"{model} could not be downloaded ({type(error).__name__}). It is fetched once from "
            "Hugging Face: check the network connection and the free disk space, and try again."
        ) from error


@lru_cache(maxsize=len(MODELS))
def _load(folder: Path) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer, logging

    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # It warns that the unused word-guessing head is left out.
    try:
        return AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder).eval()
    except (OSError, ValueError) as error:
        raise LabError(
            "The transformer's files are incomplete. It is fetched once from Hugging Face: "
            "check the network connection and try again."
        ) from error
    finally:
        logging.set_verbosity(verbosity)


def _vector(loaded: tuple[Any, Any], text: str, words: Sequence[str]) -> np.ndarray:
    """The mean direction of these words in this text; a word is the mean of its pieces."""
    import torch

    tokenizer, model = loaded
    text = text.replace("_", " ")  # merged phrases
    tokens = tokenizer(text, truncation=True, return_offsets_mapping=True, return_tensors="pt")
    starts, ends = tokens.pop("offset_mapping")[0].numpy().T
    with torch.inference_mode():
        states = model(**tokens).last_hidden_state[0].numpy()  # (pieces, dim)
    vectors = []
    for word in words:
        start, end, _ = next(iter(find_marks(text, [word])), (0, 0, 0))
        if not (pieces := (starts < end) & (ends > start)).any():
            raise LabError(f'The transformer cannot find "{word}" in "{text[:200]}".')
        vectors.append(states[pieces].mean(axis=0))
    return unit(np.array(vectors)).mean(axis=0)
