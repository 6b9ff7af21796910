"""Missing labels filled in, doubtful ones listed, and how many labels it takes."""

from functools import partial

import pandas as pd
import streamlit as st

from w2vlab.analysis.documents.classification import label_columns, learning_curve
from w2vlab.analysis.documents.labels import (
    SURE,
    Labels,
    describe_curve,
    describe_labels,
    predict_labels,
)
from w2vlab.figures.documents import accuracy_figure, learning_figure
from w2vlab.files.spreadsheets import csv_bytes
from w2vlab.openers.presets import NATURAL_TEXT
from w2vlab.text.language import language_of
from w2vlab.training.methods import estimate_seconds, settings_for
from w2vlab.training.run import Run
from w2vlab.ui.shell.sidebar import open_source
from w2vlab.ui.state import controls
from w2vlab.ui.state.background import in_background, on_request
from w2vlab.ui.state.cache import cached
from w2vlab.ui.state.model import current_model, trained
from w2vlab.ui.widgets.context import text_for
from w2vlab.ui.widgets.display import chart, how_to_read, table
from w2vlab.ui.widgets.documents import download
from w2vlab.ui.widgets.exports import add_to_report
from w2vlab.ui.widgets.layout import lazy_expander
from w2vlab.ui.widgets.pretrained import show_download
from w2vlab.vectors.pretrained import is_downloaded

ROWS_SHOWN = 500


def show_rows(title: str, rows: pd.DataFrame, name: str, shown: list[str]) -> None:
    st.subheader(f"{title}: {len(rows):,}", anchor=False)
    if len(rows):
        st.dataframe(rows[:ROWS_SHOWN], hide_index=True, column_order=shown, height=250, alt=title)
        download(f"{title}, as CSV", name, partial(csv_bytes, rows))


def show_labels(labels: Labels) -> None:
    accuracy, says = labels.accuracy, describe_labels(labels)
    st.markdown(f"**{says}**")
    chart(figure := cached(accuracy_figure, accuracy), says, key="accuracy")
    add_to_report(f"Predicting {column}", accuracy, figure, says=says)
    if accuracy.best:
        download("Every row with its prediction", "labels.csv", partial(csv_bytes, labels.rows))
        shown = ["predicted", "confidence", "text", "source"]
        show_rows("Filled in", labels.filled, "filled-in.csv", shown)
        show_rows("Labels that look wrong", labels.suspects, "look-wrong.csv", [column, *shown])
    how_to_read(
        "One linear classifier learns the label from each document's vector, one from its TF-IDF "
        "word counts and one from both. No row is predicted by a classifier that saw its label. "
        f"In the test, copies count once ({accuracy.duplicates:,} set aside). A confidence of "
        "0.9 should be right nine times in ten, on rows like the labelled ones. A label looks "
        f"wrong when another has a confidence of {SURE}; read the row before you change it."
    )
    lazy_expander("The numbers", partial(table, accuracy.table.round(3), "held-out accuracy"))


def show_predictions() -> None:
    if labels := in_background("Labelling", predict_labels, model.embedding, corpus, column):
        show_labels(labels)


def borrowed_run() -> Run | None:
    """The same text, trained on top of pretrained vectors, once that is asked for and done."""
    if model.run is None or not controls.toggle("Also with borrowed vectors", "borrowed"):
        return None
    name = "english" if language_of(corpus) == "en" else "multilingual"
    if not is_downloaded(name):
        show_download(name)
        return None
    settings = settings_for(corpus, "sgns", start=name)
    seconds = estimate_seconds(corpus, settings)
    return on_request("Train on borrowed vectors", seconds, trained, corpus, settings)


def show_curve() -> None:
    borrowed = None if model.embedding.borrowed else borrowed_run()
    curve = in_background("Testing", learning_curve, model.embedding, corpus, column, borrowed)
    if curve is None:
        return
    says, figure = describe_curve(curve), cached(learning_figure, curve)
    st.markdown(f"**{says}**")
    chart(figure, "Accuracy by the number of labelled rows", key="curve")
    add_to_report(f"Learning curve for {column}", curve, figure, says=says)
    how_to_read(
        "Each point is the mean over several random draws of that many labelled rows, tested on "
        "others. Vectors bring what they learned from the unlabelled text, which counts most "
        "while labels are few. Borrowed vectors are trained on this text too, but start from "
        "pretrained ones. Where the lines flatten, more labels buy little."
    )
    lazy_expander("The numbers", partial(table, curve.round(3), "learning curve"))


st.title("Which label does each row need?")
model = current_model()
corpus = text_for(model)
if not (columns := cached(label_columns, corpus)):
    st.info(
        "This needs documents with a label, such as a CSV of tickets with a category column, "
        "filled in for 20 rows or more. Upload one, or try the State of the Union, which has a "
        "party for each address."
    )
    st.button("Open the State of the Union", on_click=open_source, args=(NATURAL_TEXT,))
else:
    column = controls.select("Label column", "label", columns, width=260)
    controls.tabs({"Fill in and check": show_predictions, "How many labels?": show_curve})
