import pytest

from w2vlab.analysis.context import transformer
from w2vlab.errors import LabError

PROBES = [["water", "shore", "boat"], ["money", "deposit", "account"]]
needs_extra = pytest.mark.skipif(not transformer.is_installed(), reason="needs the bert extra")


@needs_extra
def test_distilbert_tells_the_two_banks_apart():
    sentences = ["river bank fish", "We sat on the Bank of the river.", "bank loan cash"]
    table = transformer.transformer_in_context("bank", sentences, PROBES)
    assert list(table.to_numpy()[1:].argmax(axis=1)) == [0, 0, 1]
    with pytest.raises(LabError, match='cannot find "bank"'):
        transformer.transformer_in_context("bank", ["the embankment"], PROBES)


def test_without_the_extra_it_says_how_to_get_it(monkeypatch):
    monkeypatch.setattr(transformer, "is_installed", lambda: False)
    with pytest.raises(LabError, match=r"pip install .*\[bert\]"):
        transformer.fetch_transformer()


@needs_extra
def test_without_a_network_it_says_so(monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr("huggingface_hub.snapshot_download", unreachable)
    with pytest.raises(LabError, match="check the network"):
        transformer.fetch_transformer()
