from w2vlab.cache import Cache
from w2vlab.text.examples import POOLS
from w2vlab.vectors.embedding import Embedding


def button(part, start):
    [found] = (each for each in part.button if each.label.startswith(start))
    return found


def test_nearest_words_come_with_counts_evidence_and_reliability(open_page):
    lab = open_page("neighbours", method="ppmi-svd", word="King")
    nearest, shared, _ = (each.value for each in lab.main.dataframe)
    assert set(nearest.word[:3]) == {"queen", "prince", "man"}
    assert nearest["count"][0] == 150
    assert nearest["resampled text"][0] == "in the top ten in 10 of 10 runs"
    shared = lab.main.selectbox[0].select("queen").run().main.dataframe[1].value
    assert set(shared.context) == {*POOLS["royal"], *POOLS["adult"]}
    lab.main.selectbox[1].select("crown").run()
    assert lab.main.get("html")[-1].proto.body.count(">crown</mark>") == 3


def test_a_slow_check_waits_for_its_button(open_page, monkeypatch):
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", -1)
    lab = open_page("neighbours", method="ppmi-svd", seed=7)
    assert "reliability" not in lab.main.dataframe[0].value
    button(lab.main, "Check reliability").click().run()
    lab.main.text_input[0].set_value("river").run()
    assert lab.main.dataframe[0].value.reliability[0] == "reliable"
    assert {each.label for each in lab.main.button} == {"Add to report"}


def test_a_check_outlasts_a_restart_unless_its_file_is_damaged(open_page, monkeypatch, tmp_path):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path))
    before = open_page("neighbours", method="ppmi-svd").main.dataframe[0].value
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", -1)

    def restarted():
        for memory in ("workspace.slow_results.LOADED", "ui.state.background._FINISHED"):
            monkeypatch.setattr(f"w2vlab.{memory}", Cache(10, 1 << 30))
        return open_page("neighbours", method="ppmi-svd")

    assert "reliability" in before
    assert restarted().main.dataframe[0].value.equals(before)
    [file] = tmp_path.rglob("reruns.zip")
    file.write_bytes(file.read_bytes()[:-40])
    assert button(restarted().main, "Check reliability")


def test_a_typo_gets_neighbours_and_its_pieces(open_page):
    lab = button(open_page("neighbours", word="depossit").main, "Train with subwords").click().run()
    nearest, pieces = (each.value for each in lab.main.dataframe)
    assert "deposit" in set(nearest.word[:6])
    assert pieces.learned_from[0] == "deposit"


def test_the_verdicts_fix_is_one_click(open_page):
    lab = open_page("neighbours", method="glove", epochs=1)
    assert "Undertrained" in lab.main.warning[0].value
    button(lab.sidebar, "Fix: epochs").click().run()
    assert not lab.main.warning
    assert any("Sound" in each.value for each in lab.sidebar.markdown)


def test_imported_vectors_get_the_list_and_are_told_what_the_rest_needs(open_page, toy_run):
    imported = Embedding(toy_run.embedding.words, toy_run.embedding.vectors)
    lab = open_page("neighbours", stored=imported)
    assert list(lab.main.dataframe[0].value) == ["word", "cosine"]
    assert "need the text" in lab.main.caption[-1].value


def test_an_unknown_word_is_offered_near_spellings(open_page):
    lab = open_page("neighbours", word="qeuen")
    assert "not in the vocabulary" in lab.main.warning[0].value
    button(lab.main, "queen").click().run()
    assert lab.main.text_input[0].value == "queen"
    assert "princess" in set(lab.main.dataframe[0].value.word[:3])
