import numpy as np
import pytest

from tests.mock_hub import WORDS
from tests.pages.conftest import control, link_of
from w2vlab.reports.findings import open_finding, report_entries
from w2vlab.text.corpus import from_sentences
from w2vlab.ui.state.jobs import JOBS
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.pretrained import is_downloaded, pretrained
from w2vlab.workspace.store import Store


@pytest.fixture(autouse=True)
def _no_earlier_download():
    JOBS.discard(Store(), "english")


def labels(lab):
    return [button.label for button in lab.button]


def press(lab, label):
    next(button for button in lab.button if button.label.startswith(label)).click().run()
    if job := JOBS.find(Store(), "english"):
        job.finished.wait(60)
    lab.run()
    assert not lab.exception


def said(lab):
    return " ".join(each.value for each in (*lab.markdown, *lab.caption))


def test_a_link_says_the_size_and_waits_to_be_asked(hub, open_page):
    lab = open_page("neighbours", corpus="english", word="paris")
    assert "General English is a download of 1 MB from" in said(lab)
    assert hub.asked == []
    press(lab, "Download (1 MB)")
    assert lab.session_state["lab.load_state"].model.name == "General English"
    assert "not word2vec's" in said(lab)


def test_a_missing_word_offers_english_and_keeps_the_sum(hub, open_page):
    lab = open_page("analogies", sum="paris - france + italy")
    assert "a download of 1 MB" in said(lab)
    assert hub.asked == []
    press(lab, "Try this on general English")
    assert link_of(lab)["corpus"] == "english"
    assert control(lab, "sum").value == "paris - france + italy"
    assert any("####" in each.value and "rome" in each.value for each in lab.markdown)
    assert "Try this on general English" not in labels(lab)


def test_a_failed_famous_sum_offers_it_and_one_that_works_does_not(hub, open_page):
    assert "Try this on general English" not in labels(open_page("analogies"))
    noise = Embedding(WORDS, np.random.default_rng(0).normal(size=(len(WORDS), 20)))
    lab = open_page("analogies", stored=noise, sum="italy + paris - france")
    assert "Try this on general English" in labels(lab)


def test_no_offer_for_a_word_that_english_lacks_too(hub, open_page):
    pretrained("english")
    assert "Try this on general English" in labels(open_page("neighbours", word="rome"))
    assert "Try this on general English" not in labels(open_page("neighbours", word="zzyzx"))


def test_a_failure_is_shown_with_the_offer_again(hub, open_page):
    hub.files.clear()
    press(lab := open_page("neighbours", corpus="english"), "Download")
    assert "404" in lab.error[0].value
    assert "Download (1 MB)" in labels(lab)


def test_the_start_page_leads_to_the_famous_sum(hub, open_page):
    pretrained("english")
    lab = open_page()
    next(each for each in lab.button if each.label == "Try general English").click().run()
    assert link_of(lab) == {"corpus": "english", "sum": "paris - france + italy"}


def test_the_runs_page_deletes_them(hub, open_page):
    pretrained("english")
    lab = open_page("runs", corpus="english")
    lab.button(key="delete-english").click().run()
    lab.button(key="delete-english").click()
    lab.button(key="confirm").click().run()
    assert not is_downloaded("english")


def test_a_report_names_the_models_and_its_script_asks_for_them(hub, open_page, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(hub.cache / "home"))
    pretrained("english")
    press(open_page("neighbours", corpus="english", word="paris"), "Add to report")
    [finding] = map(open_finding, report_entries(Store()))
    assert "w2vlab.pretrained('english')" in str(vars(finding))
    assert "roberta-base" in str(vars(finding))


def test_the_sidebar_borrows_on_request_and_the_page_says_what_came_from_where(hub, open_page):
    pretrained("english")
    sentences = np.random.default_rng(0).choice([*WORDS[:400], "jargon"], size=(1000, 10))
    lab = open_page("neighbours", stored=from_sentences(sentences.tolist()), word="paris")
    assert "What came from where?" not in [each.value for each in lab.subheader]
    control(lab, "sidebar.start").set_value("english").run()
    assert link_of(lab)["start"] == "english"
    assert "What came from where?" in [each.value for each in lab.subheader]
    assert "the rest is from" in said(lab)
    control(lab, "word").set_value("jargon").run()
    assert "“jargon” is not in" in said(lab)
