def test_the_page_shows_the_loss_and_the_settings_in_force(open_page):
    lab = open_page("training", dim=8, epochs=3)
    assert lab.title[0].value == "How did training go?"
    assert len(lab.get("plotly_chart")) == 1
    assert "--dim 8" in lab.code[1].value
    lab = open_page("training", dim=8, epochs=3, view="Settings used")
    settings = lab.main.dataframe[-1].value.set_index("Setting").Value
    assert (settings["Dimensions"], settings["Epochs"], settings["Window"]) == ("8", "3", "4")


def test_imported_vectors_can_be_exported_but_have_no_training(open_page, toy_run):
    lab = open_page("training", stored=toy_run.embedding)
    assert "trained elsewhere" in lab.main.markdown[0].value
    assert "Download the vectors" in [button.label for button in lab.get("download_button")]
