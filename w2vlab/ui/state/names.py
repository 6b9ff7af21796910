"""Labels for stored texts and runs. Those that share a name are told apart by what differs."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict

from w2vlab.prose import counted, shortened
from w2vlab.text.examples import EXAMPLES
from w2vlab.text.settings import ReadSettings
from w2vlab.training.methods import METHODS
from w2vlab.ui.state.choice import in_words
from w2vlab.workspace.entries import Entry
from w2vlab.workspace.store import REFUSED, Store

PASTED = "Pasted text"

Traits = Mapping[str, str]
"""What could tell a thing from its namesakes, in words, the most telling first."""


def text_labels(store: Store) -> dict[str, str]:
    """The examples and then the stored texts, oldest first, by key."""
    named: dict[str, tuple[str, Traits]] = {key: (each.label, {}) for key, each in EXAMPLES.items()}
    # Oldest last, so that of several readings the one last used gives the size.
    readings = [entry.facts for entry in reversed(store.corpora.entries())]
    sizes = {facts.get("text"): facts.get("tokens", 0) for facts in readings}
    for entry in _by_age(store.texts.entries()):
        if entry.facts.get("state") == REFUSED:
            continue
        size = counted(sizes[entry.key], "word") if sizes.get(entry.key) else "not read"
        named[entry.key] = entry.name, {"opening": _opening(entry), "size": size, **_dates(entry)}
    return distinct_labels(named)


def run_labels(store: Store) -> dict[str, str]:
    """The runs and imported vectors, newest first, by key."""
    texts, runs = text_labels(store), _by_age(store.runs.entries())
    labels = distinct_labels({entry.key: (entry.name, _run_traits(entry, texts)) for entry in runs})
    return dict(reversed(labels.items()))


def distinct_labels(named: Mapping[str, tuple[str, Traits]]) -> dict[str, str]:
    """A different label for each key: its name, with as few traits as that takes."""
    namesakes, labels = defaultdict(list), {}
    for key, (name, _) in named.items():
        namesakes[name].append(key)
    for name, keys in namesakes.items():
        said: dict[str, tuple[str, ...]] = dict.fromkeys(keys, ())
        for trait in dict.fromkeys(trait for key in keys for trait in named[key][1]):
            more = {key: (*said[key], named[key][1].get(trait, "")) for key in keys}
            if len(set(more.values())) > len(set(said.values())):
                said = more
        seen: Counter[tuple[str, ...]] = Counter()
        for key, traits in said.items():
            seen[traits] += 1
            details = ", ".join(filter(None, [*traits, f"no. {seen[traits]}" * (seen[traits] > 1)]))
            labels[key] = f"{name} ({details})" if details else name
    return {key: labels[key] for key in named}


def _by_age(entries: list[Entry]) -> list[Entry]:
    sound = (entry for entry in entries if not entry.damage)
    return sorted(sound, key=lambda entry: (entry.facts["created"], entry.key))


def _run_traits(entry: Entry, texts: Mapping[str, str]) -> Traits:
    facts, traits = entry.facts, {}
    if method := METHODS.get(facts.get("method", "")):
        traits = {"text": texts.get(facts["text"], ""), "method": method.label}
        for settings, values in (
            (ReadSettings, dict.fromkeys(asdict(ReadSettings())) | facts["reading"]),
            (method.settings, facts["settings"]),
        ):
            for name, value in values.items():
                traits[name] = "" if value is None else in_words({name: value}, settings)
    shape = {"words": counted(facts["words"], "word"), "shape": counted(facts["dim"], "dimension")}
    return traits | shape | _dates(entry)


def _opening(entry: Entry) -> str:
    if entry.facts["files"] == [PASTED]:
        with suppress(OSError), (entry.folder / "file-0").open("rb") as file:
            return f"“{shortened(' '.join(file.read(200).decode(errors='ignore').split()), 24)}”"
    return ""


def _dates(entry: Entry) -> dict[str, str]:
    created = str(entry.facts["created"])
    return {"day": created[:10], "time": f"{created[11:16]} UTC"}
