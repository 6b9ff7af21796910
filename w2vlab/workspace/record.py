"""What to publish with a result: the facts of a run, a methods paragraph and its command."""

import json
import platform
import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.prose import counted
from w2vlab.text.examples import EXAMPLES
from w2vlab.training.methods import METHODS
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import reading_in, text_entry

_LIBRARIES = ("w2vlab", "numpy", "scipy", "torch", "pyarrow", "icu4py")
_COPIED = ("name", "created", "corpus_digest", "tokens", "documents", "words", "method", "settings")


@dataclass(frozen=True)
class Record:
    facts: Mapping[str, Any]
    paragraph: str
    command: str

    def as_json(self) -> str:
        whole = {**self.facts, "methods": self.paragraph, "command": self.command}
        return json.dumps(whole, indent=2, ensure_ascii=False)


@cache
def environment() -> dict[str, str]:
    """What a run's exact numbers depend on, besides its text and settings."""
    return {
        **{library: version(library) for library in _LIBRARIES},
        "python": platform.python_version(),
        "platform": f"{platform.system()} {platform.machine()}",
    }


def record_of(store: Store, run: Entry) -> Record:
    """The record of a stored run, with the versions that made it."""
    if "method" not in run.facts:
        raise LabError("Imported vectors were not trained here, so they have no record.")
    reading = reading_in(run.facts)
    if reading.example:
        corpus, inputs = EXAMPLES[reading.example].label, ["--example", reading.example]
    else:
        text = text_entry(store, reading.text)
        corpus, files = text.name, run.facts.get("paths") or text.facts["files"] or [text.name]
        inputs = [f"./{file}" if file.startswith("-") else file for file in files]
    facts = {
        **{name: run.facts[name] for name in _COPIED},
        "corpus": corpus,
        "reading": asdict(reading.settings),
        "environment": run.facts["environment"],
    }
    flags = _flags({"method": facts["method"], **facts["settings"], **reading.changes})
    command = shlex.join(["w2vlab", "train", *inputs, "-o", "vectors.vec", *flags])
    return Record(facts, _paragraph(facts), command)


def _flags(settings: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in settings.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        elif value is not None:
            flags += [f"--{flag}", ",".join(value) if isinstance(value, tuple) else str(value)]
    return flags


def _paragraph(facts: Mapping[str, Any]) -> str:
    method, settings, versions = METHODS[facts["method"]], facts["settings"], facts["environment"]
    stated = ("dim", "window", "min_count", "seed")
    others = [
        f"{option.label.lower()} {_spelt(settings[option.name])}"
        for option in options_of(method.settings)
        if option.name not in stated and option.name in settings
    ]
    documents = counted(facts["documents"], "document")
    return (
        f'Word vectors were trained on "{facts["corpus"]}" ({facts["tokens"]:,} words in '
        f"{documents}; corpus digest {facts['corpus_digest'][:16]}) with w2vlab "
        f"{versions['w2vlab']}. {_preparation(facts['reading'])} The {facts['words']:,} words "
        f"that occur at least {counted(settings['min_count'], 'time')} were given vectors of "
        f"{settings['dim']} dimensions by the {method.label} method of {method.citation}, with "
        f"up to {counted(settings['window'], 'word')} of context on each side and random "
        f"seed {settings['seed']}. The other settings were: {', '.join(others)}."
    )


def _preparation(reading: Mapping[str, Any]) -> str:
    split = "at spaces" if reading["split_on_spaces"] else "at Unicode word boundaries"
    case = "left in their own case" if reading["keep_case"] else "lower-cased"
    steps = {
        f'The text was taken from the column "{reading["text_column"]}".': reading["text_column"],
        f'Only documents with "{reading["where"]}" were used.': reading["where"],
        f"Sentences were split into words {split}, Unicode-normalised and {case}.": True,
        "Hyphenated words were kept whole.": reading["keep_hyphens"],
        "Duplicate documents were dropped.": reading["drop_duplicates"],
        f"A list of {counted(len(reading['stop_words']), 'stop word')} was left out.": reading[
            "stop_words"
        ],
        "Frequent phrases were merged into single words.": reading["phrases"],
    }
    return " ".join(sentence for sentence, applies in steps.items() if applies)


def _spelt(value: Any) -> str:
    return f"{value:g}" if isinstance(value, float) else str(value)
