"""What to publish with a result: the facts of a run, a methods paragraph and its command."""

import json
import platform
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from w2vlab.errors import LabError
from w2vlab.options import options_of
from w2vlab.prose import counted
from w2vlab.system import shell_command
from w2vlab.text.corpus import Corpus
from w2vlab.text.examples import EXAMPLES
from w2vlab.training.borrowing import EVEN_AT
from w2vlab.training.methods import METHODS
from w2vlab.training.softmax.settings import NGramSettings
from w2vlab.vectors.pretrained import PRETRAINED
from w2vlab.words.languages import LANGUAGES
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import Store
from w2vlab.workspace.texts import open_reading, reading_in, text_entry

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
        inputs = [f"./{file}" if file.startswith("-") and file != "-" else file for file in files]
    facts = {
        **{name: run.facts[name] for name in _COPIED},
        "corpus": corpus,
        "reading": asdict(reading.settings) | {"detected_language": run.facts.get("language", "")},
        "built_on": run.facts.get("built_on"),
        "device": run.facts.get("device"),
        "environment": run.facts["environment"],
    }
    settings = settings_as_run(facts)
    if facts["built_on"] and not (
        settings["start"] in PRETRAINED or store.runs.find(settings["start"])
    ):
        settings["start"] = facts["built_on"]["name"]  # a file, as its path was typed
    flags = _flags({"method": facts["method"], **settings, **reading.changes})
    command = shell_command(["w2vlab", "train", *inputs, "-o", "vectors.vec", *flags])
    # The setting is ignored by files that have no columns, so only the reading can tell.
    columns = _columns(open_reading(store, reading)) if reading.settings.text_column else []
    return Record(facts, _paragraph(facts, columns), command)


def settings_as_run(facts: Mapping[str, Any]) -> dict[str, Any]:
    """A run's settings, with the device that ran in place of "auto"."""
    settings = dict(facts["settings"])
    if "device" in settings:
        settings["device"] = facts.get("device") or settings["device"]
    return settings


def describe_text(corpus: Corpus) -> str:
    """The methods of a result that rests on a text and on no stored model."""
    size = _size(len(corpus.ids), corpus.document_count, corpus.digest)
    steps = _preparation(asdict(corpus.settings), _columns(corpus))
    return f'The text is "{corpus.name}" ({size}). {steps}'


def _flags(settings: Mapping[str, Any]) -> list[str]:
    flags = []
    for name, value in settings.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        elif value is not None:
            flags += [f"--{flag}", " ".join(value) if isinstance(value, tuple) else str(value)]
    return flags


def _columns(corpus: Corpus) -> list[str]:
    return list(dict.fromkeys(file.column for file in corpus.report.files if file.column))


def _size(tokens: int, documents: int, digest: str) -> str:
    return f"{tokens:,} words in {counted(documents, 'document')}; corpus digest {digest[:16]}"


def _paragraph(facts: Mapping[str, Any], columns: Sequence[str]) -> str:
    method, settings = METHODS[facts["method"]], settings_as_run(facts)
    versions = facts["environment"]
    stated = ("dim", "window", "min_count", "seed", "start")
    others = [
        f"{option.label.lower()} {_spelt(settings[option.name])}"
        for option in options_of(method.settings)
        if option.name not in stated and option.name in settings
    ]
    size = _size(facts["tokens"], facts["documents"], facts["corpus_digest"])
    inherited = "are in the earlier run or " * bool(
        facts["built_on"] and facts["built_on"]["continued"]
    )
    side = "before each word" if issubclass(method.settings, NGramSettings) else "on each side"
    return (
        f'Word vectors were trained on "{facts["corpus"]}" ({size}) with w2vlab '
        f"{versions['w2vlab']}. {_preparation(facts['reading'], columns)} "
        f"The {facts['words']:,} words that {inherited}"
        f"occur at least {counted(settings['min_count'], 'time')} were given vectors of "
        f"{settings['dim']} dimensions by the {method.label} method of {method.citation}, with "
        f"up to {counted(settings['window'], 'word')} of context {side} and random "
        f"seed {settings['seed']}.{_start(facts)} The other settings were: {', '.join(others)}."
    )


def _start(facts: Mapping[str, Any]) -> str:
    if (start := facts["settings"].get("start")) is None:
        return ""
    if start == "random":
        return " Training started from random vectors."
    said = (
        " Training started from an SVD of the words' PPMI with their windows and adjacent words, "
        "and the result is the principal components of the word, context and PPMI vectors joined."
    )
    if not (source := facts["built_on"]):
        return said
    weight = "its count in that run" if source["continued"] else EVEN_AT
    return (
        f'{said} These vectors were then mapped into the space of "{source["name"]}" and blended '
        f"with its vectors, giving the text the weight n / (n + {weight}) for a word used n times."
        + " That run's other words were kept."
        * source["continued"]
    )


def _preparation(reading: Mapping[str, Any], columns: Sequence[str]) -> str:
    column = " or ".join(f'"{name}"' for name in columns)
    split = "at spaces" if reading["split_on_spaces"] else "at Unicode word boundaries"
    case = "left in their own case" if reading["keep_case"] else "lower-cased"
    language = LANGUAGES.get(reading["language"] or reading["detected_language"])
    steps = {
        f"The text was taken from the column {column}.": columns,
        f'Only documents with "{reading["where"]}" were used.': reading["where"],
        f"Sentences were split into words {split}, Unicode-normalised and {case}.": True,
        f"The rules for {language} were applied.": language,
        "Words were split as release 0.1.0 split them.": reading["old_rules"],
        "Words were replaced by their lemmas, with simplemma.": reading["lemmas"],
        "The language's ready list of stop words was left out.": reading["drop_function_words"],
        "Sentences that many documents repeat were kept only once.": reading["drop_boilerplate"],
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
