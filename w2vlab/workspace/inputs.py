"""What a control holds that is too large for a link: uploaded files and long typed texts."""

from collections.abc import Sequence
from functools import partial

from w2vlab.errors import LabError
from w2vlab.workspace.store import Store, content_key
from w2vlab.workspace.texts import copy, digest_of

MOST_INPUTS = 30


def keep_input(
    store: Store, files: Sequence[tuple[str, bytes]], sources: Sequence[str] = ()
) -> str:
    """Store named contents and return their key. The least recently used inputs make room.

    An input is deleted with any of the `sources`, which are the texts that its words came from.
    """
    names = [name for name, _ in files]
    key = content_key(names, [digest_of(data) for _, data in files])
    writers = {f"file-{i}": partial(copy, data) for i, (_, data) in enumerate(files)}
    store.inputs.put(key, {"name": names[0], "files": names, "sources": list(sources)}, writers)
    for entry in store.inputs.entries()[MOST_INPUTS:]:
        store.inputs.delete(entry.key)
    return key


def open_input(store: Store, key: str) -> list[tuple[str, bytes]]:
    if (entry := store.inputs.find(key)) is None or entry.damage:
        raise LabError("What was uploaded or typed here is no longer stored.")
    store.inputs.touch(key)
    names = entry.facts["files"]
    return [(name, (entry.folder / f"file-{i}").read_bytes()) for i, name in enumerate(names)]
