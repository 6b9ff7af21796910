import pytest

from tests.pages.conftest import control, link_of
from w2vlab.workspace.lists import stored_lists
from w2vlab.workspace.store import Store


def press(lab, label):
    return next(button for button in lab.button if button.label.startswith(label)).click().run()


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))


def test_a_list_is_answered_named_stored_and_offered_on_other_pages(open_page, own_home):
    lab = open_page("lists", words="river, water")
    press(press(press(press(lab, "Accept"), "Reject"), "Accept"), "Undo")
    *seeds, accepted = link_of(lab)["words"].split(", ")
    assert (seeds, len(link_of(lab)["rejected"].split())) == (["river", "water"], 1)

    control(lab, "name").set_value("Water")
    press(press(lab, "Save"), "Accept")
    [stored] = stored_lists(Store()).values()
    assert (stored.name, stored.words[2], len(stored.words)) == ("Water", accepted, 4)
    assert not {"words", "rejected"} & set(link_of(lab))
    assert "PCA of 4 words" in str(press(open_page("map", layout="PCA"), "Water").markdown.values)


def test_the_map_says_what_it_leaves_out_and_draws_a_word_that_is_searched_for(open_page):
    lab = open_page("map", layout="PCA", word="she")
    assert "function words are left out. “she” is added" in str(lab.markdown.values)
    assert '"she' in lab.get("plotly_chart")[0].proto.spec


def test_a_lassoed_list_ends_with_its_corpus(open_page, toy):
    lab = open_page("map", layout="PCA", lassoed="river, water", stored=toy)
    assert "**Lassoed: 2**" in lab.markdown.values
    control(lab, "sidebar.corpus").set_value("toy").run()
    assert "lassoed" not in link_of(lab)


def test_a_text_without_labels_is_offered_one_that_has_some(open_page):
    [offer] = open_page("labels").main.button
    assert offer.label == "Open the State of the Union"
