import numpy as np
import pytest
from click.testing import CliRunner
from gensim.test.utils import datapath

import w2vlab
from tests.mock_hub import UNWANTED, WORDS
from w2vlab.cli import commands
from w2vlab.errors import CancelledError, LabError
from w2vlab.openers.presets import PRESETS, presets_of
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.joining import joined
from w2vlab.vectors.pretrained import is_downloaded, pretrained, pretrained_path, remove_pretrained


def answers(embedding, expression):
    return w2vlab.analogy(embedding, expression, 2).word.tolist()


def test_only_the_tables_are_fetched_and_only_once(hub, capsys):
    shares = []
    embedding = pretrained("english", progress=lambda done, loss: shares.append(done))
    assert "1 MB from sentence-transformers/all-MiniLM-L6-v2 and" in capsys.readouterr().err
    assert answers(embedding, "king - man + woman")[0] == "queen"
    assert embedding.words[:600] == tuple(WORDS[:600])
    assert (shares, shares[-1]) == (sorted(shares), 1)
    assert len(shares) > 20
    assert hub.sent < UNWANTED
    hub.asked.clear()
    assert pretrained("english") is embedding
    assert (hub.asked, capsys.readouterr().err) == ([], "")
    remove_pretrained("english")
    assert list(hub.cache.iterdir()) == []


@pytest.mark.parametrize(("share", "most_requests"), [(0, 0), (0.2, 8), (0.95, 16)])
def test_cancel_stops_the_download_and_leaves_nothing(hub, share, most_requests):
    shares = []

    def cancel(done, loss):
        shares.append(done)
        if done >= share:
            raise CancelledError

    with pytest.raises(CancelledError):
        pretrained("english", progress=cancel)
    assert shares[-1] < share + 0.06
    assert len(hub.asked) == most_requests
    assert list(hub.cache.iterdir()) == []


def test_a_connection_that_keeps_breaking_gives_the_same_vectors(hub):
    whole = pretrained("english")
    remove_pretrained("english")
    hub.breaks_after = 150_000
    np.testing.assert_array_equal(pretrained("english").vectors, whole.vectors)


FAULTS = {
    "404": lambda hub, patch: hub.files.popitem(),
    "cannot be reached": lambda hub, patch: setattr(hub, "breaks_after", 0),
    "part of a file": lambda hub, patch: setattr(hub, "ranges", False),
    "login": lambda hub, patch: hub.files.update({next(iter(hub.files)): b"<html>Sign in"}),
    "HF_HUB_OFFLINE": lambda hub, patch: patch.setenv("HF_HUB_OFFLINE", "1"),
}


@pytest.mark.parametrize("cause", FAULTS)
def test_a_failed_download_names_its_cause_and_leaves_nothing(hub, monkeypatch, cause):
    FAULTS[cause](hub, monkeypatch)
    with pytest.raises(LabError, match=f"Cannot download General English: .*{cause}"):
        pretrained("english")
    assert list(hub.cache.iterdir()) == []


def test_bad_names_folders_and_copies(hub):
    with pytest.raises(LabError, match="english or multilingual"):
        pretrained("klingon")
    hub.cache.write_text("a file in the way")
    with pytest.raises(LabError, match="W2VLAB_CACHE"):
        pretrained("english")
    hub.cache.unlink()
    hub.cache.mkdir()
    pretrained_path("english").write_bytes(b"PK")
    with pytest.raises(LabError, match="damaged"):
        pretrained("english")
    assert (is_downloaded("english"), hub.asked) == (False, [])


def test_the_command_line_takes_english_for_a_file(hub, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    (tmp_path / "english").mkdir()  # A folder of texts is not in the way.
    result = CliRunner().invoke(commands, ["analogy", "english", "paris - france + italy"])
    assert result.stdout.splitlines()[1].startswith("rome")
    assert "is a download of" in result.stderr
    CliRunner().invoke(commands, ["convert", "english", "top.vec", "--top", "9"])
    assert w2vlab.read_vectors("top.vec").embedding.words == tuple(WORDS[:9])
    assert "Stored 9 words" in CliRunner().invoke(commands, "import english --top 9").stdout


def test_a_word_that_one_table_lacks_lands_where_both_would_put_it():
    random = np.random.default_rng(0)
    meanings = random.normal(size=(500, 10))
    first, second = (Embedding(WORDS[:500], meanings @ random.normal(size=(10, 20))) for _ in "ab")
    both = joined([first, second])
    some = joined([Embedding(first.words[:450], first.vectors[:450]), second])
    assert some.words == both.words
    np.testing.assert_allclose(some.units @ some.units.T, both.units @ both.units.T, atol=0.01)


def test_the_real_english_vectors():
    try:
        english = pretrained("english")
    except LabError as error:
        pytest.skip(str(error))
    assert answers(english, "king - man + woman")[0] == "queen"
    assert "rome" in answers(english, "paris - france + italy")
    assert "berlin" in answers(english, "paris - france + germany")
    keyed = w2vlab.to_gensim(english)
    assert keyed.evaluate_word_pairs(datapath("wordsim353.tsv"))[1].statistic > 0.75
    assert keyed.evaluate_word_pairs(datapath("simlex999.txt"))[1].statistic > 0.5
    assert {"the", "i", "a"} < set(english.words[:40])
    assert {"avocado", "tempt", "whatsapp"} < set(english.words)
    assert not {"refriger", "adolesc", "solidgoldmagikarp"} & set(english.words)
    assert presets_of(english) is PRESETS["english"]
