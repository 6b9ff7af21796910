import io
import zipfile
from types import SimpleNamespace

import pytest

from w2vlab.text.corpus import sentences_of
from w2vlab.text.reading import Source, read_corpus

WRITTEN = {
    "The lighthouse keeper didn't see the soufflé collapse in his tiny kitchen.": (
        "the lighthouse keeper didn't see the soufflé collapse in his tiny kitchen"
    ),
    "A gull, bolder than most, flew in and finished what was left of it.": (
        "a gull bolder than most flew in and finished what was left of it"
    ),
    "His fiancée wrote that the ferry would be late again on Thursday.": (
        "his fiancée wrote that the ferry would be late again on thursday"
    ),
    "When the fog lifted, three trawlers lay at anchor behind the reef.": (
        "when the fog lifted three trawlers lay at anchor behind the reef"
    ),
    "Nobody at the crêperie believed a single word of this story.": (
        "nobody at the crêperie believed a single word of this story"
    ),
}


@pytest.fixture(scope="session")
def story():
    """Five sentences as written, as one text, as rows of a table, and as they should be read."""
    written = list(WRITTEN)
    return SimpleNamespace(
        written=written,
        text=" ".join(written[:3]) + "\n\n" + " ".join(written[3:]) + "\n",
        rows=[["id", "coast", "Remarks"], *([str(n), "north", s] for n, s in enumerate(written))],
        read=list(WRITTEN.values()),
    )


@pytest.fixture(scope="session")
def read():
    def read(data, name="file.txt", **settings):
        return read_corpus(
            Source(name, data.encode() if isinstance(data, str) else data), **settings
        )

    return read


@pytest.fixture(scope="session")
def lines(read):
    """The sentences of a file, each as its words with spaces between."""

    def lines(*args, **settings):
        return [" ".join(sentence) for sentence in sentences_of(read(*args, **settings))]

    return lines


@pytest.fixture(scope="session")
def zipped():
    def zipped(members):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)
        return packed.getvalue()

    return zipped
