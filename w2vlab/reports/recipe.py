"""How a result was made: as lines of Python, as the files that they read, and as methods text.

A user's text enters a line only through `repr`, so it stays text.
"""

import hashlib
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

import w2vlab
from w2vlab.analysis.word_filter import WordFilter
from w2vlab.errors import LabError
from w2vlab.reports.methods import methods_of
from w2vlab.text.corpus import Corpus
from w2vlab.training.run import Run
from w2vlab.training.word2vec.settings import FROM_THE_TEXT
from w2vlab.trust.stability import Reruns
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.pretrained import PRETRAINED
from w2vlab.workspace.calls import Call, origin_of, stored_model
from w2vlab.workspace.models import find_model, run_entry
from w2vlab.workspace.record import describe_text, record_of, settings_as_run
from w2vlab.workspace.store import Store, content_key
from w2vlab.workspace.texts import Reading, open_reading, reading_of, text_entry, text_name


@dataclass
class Recipe:
    store: Store
    lines: list[str] = field(default_factory=list)
    """A variable is named after its content, so two recipes share a step by sharing its line."""
    inputs: dict[str, tuple[str, int]] = field(default_factory=dict)
    """For each path that the lines read, the key of a text or of vectors, and which file of it."""
    attachments: dict[str, bytes] = field(default_factory=dict)
    """Other files that they read, such as an evaluation set."""
    sources: set[str] = field(default_factory=set)
    """The keys of the stored texts that the result may quote."""
    paragraphs: dict[str, str] = field(default_factory=dict)
    """Methods text, under the variable that it describes."""

    def result(self, value: Any) -> str:
        """The expression for a result that a page was given by a public call."""
        if (origin := origin_of(value)) is None or not _is_public(origin[0]):
            raise LabError("No public call gives this result, so a script could not make it again.")
        call, way = origin
        arguments = self._arguments(*call.args, **call.kwargs)
        name = call.function.__name__
        return self._step(name, f"w2vlab.{name}({arguments})", methods_of(call)) + way

    def _step(self, noun: str, expression: str, methods: str = "") -> str:
        variable = f"{noun}_{content_key(expression)[:6]}"
        if (line := f"{variable} = {expression}") not in self.lines:
            self.lines.append(line)
            self.paragraphs[variable] = methods
        return variable

    def _arguments(self, /, *args: Any, **kwargs: Any) -> str:
        """A function among them, such as the lab's way to store what it trains, is left out."""
        named = {name: value for name, value in kwargs.items() if not callable(value)}
        assert all(map(str.isidentifier, named))
        if (key := named.get("start")) not in (*FROM_THE_TEXT, *PRETRAINED):
            if (start := find_model(self.store, str(key))) is None:
                raise LabError(
                    "What this model builds on is not stored, so a script could not train it."
                )
            named["start"] = start.run or start.embedding
        written = [f"{name}={self._written(value)}" for name, value in named.items()]
        return ", ".join([*map(self._written, args), *written])

    def _written(self, value: Any) -> str:
        match value:
            case np.generic():
                return self._written(value.item())
            case float() if not np.isfinite(value):
                return f"float('{value}')"
            case str() | int() | float() | None:
                return repr(value)
            case list() if (origin := origin_of(value)) and _is_public(origin[0]):
                return self.result(value)
            case list() | tuple() if type(value) in (list, tuple):
                items = ", ".join(map(self._written, value))
                return (
                    f"[{items}]" if type(value) is list else f"({items}{',' * (len(value) == 1)})"
                )
            case dict():
                pairs = (f"{self._written(key)}: {self._written(value[key])}" for key in value)
                return f"{{{', '.join(pairs)}}}"
            case Path() if value == w2vlab.ENGLISH:
                return "w2vlab.ENGLISH"
            case Path():
                return self._attached(value.name, value.read_bytes())
            case bytes():
                return f"({self._attached('upload', value)}).read_bytes()"
            case Corpus() if reading := reading_of(self.store, value):
                return self._corpus(reading)
            case Embedding() | Run() if model := stored_model(self.store, value):
                return self._model(model.key, model.reading, isinstance(value, Run))
            case WordFilter():
                chosen = {name: each for name, each in asdict(value).items() if each}
                return f"w2vlab.WordFilter({self._arguments(**chosen)})"
            case Reruns():
                return self._reruns(value)
        return self.result(value)

    def _attached(self, name: str, content: bytes) -> str:
        path = _path(hashlib.sha256(content).hexdigest(), name)
        self.attachments[path] = content
        return f"HERE / {path!r}"

    def _corpus(self, reading: Reading) -> str:
        corpus = open_reading(self.store, reading)
        if reading.example:
            corpus = replace(corpus, name=text_name(self.store, reading.text))
            call = f"example_corpus({self._arguments(reading.example, **reading.changes)})"
        else:
            text = text_entry(self.store, reading.text)
            self.sources.add(text.key)
            names, files = text.facts["files"] or [text.name], []
            for place, name in enumerate(names):
                path = _path(text.key, f"{place + 1}-{name}" if len(names) > 1 else name)
                self.inputs[path] = text.key, place
                files.append(f"w2vlab.Source({name!r}, HERE / {path!r})")
            settings = self._arguments(name=corpus.name, **reading.changes)
            call = f"read_corpus({', '.join(files)}, {settings})"
        return self._step("corpus", f"w2vlab.{call}", describe_text(corpus))

    def _model(self, key: str, reading: Reading | None, whole_run: bool) -> str:
        if key in PRETRAINED:
            return self._step("vectors", f"w2vlab.pretrained({key!r})", PRETRAINED[key].methods)
        entry = run_entry(self.store, key)
        facts = entry.facts
        if "method" not in facts:
            self.inputs[path := _path(key, "vectors.parquet")] = key, 0
            said = (
                f'The word vectors were imported from "{entry.name}": {facts["words"]:,} words '
                f"in {facts['dim']} dimensions."
            )
            return self._step("vectors", f"w2vlab.read_vectors(HERE / {path!r}).embedding", said)
        if reading is None:
            raise LabError("This model's text is lost, so a script could not train it again.")
        text = self._corpus(reading)
        self.paragraphs[text] = ""  # The run's own paragraph describes its text.
        settings = settings_as_run(facts)
        training = f"w2vlab.train({text}, {self._arguments(facts['method'], **settings)})"
        run = self._step("run", training, record_of(self.store, entry).paragraph)
        return run if whole_run else f"{run}.embedding"

    def _reruns(self, reruns: Reruns) -> str:
        run = self._written(reruns.embedding).removesuffix(".embedding")
        seeds = len(reruns.vectors) - reruns.runs
        call = f"w2vlab.rerun({self._written(reruns.corpus)}, {run}, {reruns.runs}, {seeds})"
        said = (
            f"The model was trained again, on the text alone, with each of {reruns.runs} balanced "
            f"bootstrap resamples of the {reruns.drawn}, and with {seeds} new seeds on the whole."
        )
        return self._step("reruns", call, said)


def _is_public(call: Call) -> bool:
    return getattr(w2vlab, call.function.__name__, None) is call.function


def _path(key: str, name: str) -> str:
    """Where an input goes in the zip. No name can lead out of that folder."""
    safe = re.sub(r"[^\w. -]", "_", name)[-60:].strip(". ")
    return f"inputs/{key[:8]}/{safe or 'file'}"
