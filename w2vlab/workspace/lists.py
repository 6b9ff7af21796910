"""Named word lists. They belong to no text or model, so each can be used with any."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from w2vlab.errors import LabError
from w2vlab.workspace.store import Store


@dataclass(frozen=True)
class WordList:
    key: str
    name: str
    words: tuple[str, ...]
    rejected: tuple[str, ...]


def stored_lists(store: Store) -> dict[str, WordList]:
    """The lists by key, in order of name."""
    entries = [entry for entry in store.lists.entries() if not entry.damage]
    return {
        each.key: WordList(
            each.key, each.name, tuple(each.facts["words"]), tuple(each.facts["rejected"])
        )
        for each in sorted(entries, key=lambda entry: entry.name.casefold())
    }


def find_list(store: Store, name: str) -> WordList | None:
    return next((each for each in stored_lists(store).values() if each.name == name.strip()), None)


def save_list(
    store: Store, name: str, words: Iterable[str], rejected: Iterable[str] = (), key: str = ""
) -> str:
    """Store a new list, or change the one with this key. Returns the key."""
    if not name.strip():
        raise LabError("A list needs a name.")
    if (other := find_list(store, name)) and other.key != key:
        raise LabError(f'There is already a list called "{other.name}". Choose another name.')
    facts = {"name": name.strip(), "words": list(words), "rejected": list(rejected)}
    if key:
        store.lists.update(key, **facts)
    else:
        store.lists.put(key := secrets.token_hex(8), facts, {})
    return key


def delete_list(store: Store, key: str) -> None:
    store.lists.delete(key)
