"""From the button on each page to a script that is run."""

import csv
import subprocess
import sys
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

from app import PAGES
from tests.pages.conftest import control
from w2vlab.reports.download import report_html, report_zip
from w2vlab.reports.findings import open_finding, report_entries
from w2vlab.vectors.embedding import Embedding
from w2vlab.workspace.inputs import keep_input
from w2vlab.workspace.models import save_run
from w2vlab.workspace.store import Store, delete_text
from w2vlab.workspace.texts import add_text

WITHOUT_RESULTS = {"start", "corpus", "training", "runs", "report"}
RESULT_PAGES = [
    page
    for pages in PAGES.values()
    for page in pages
    if Path(page).stem not in WITHOUT_RESULTS and not page.startswith("learn/")
]
AWKWARD = ["</script><b>", "=1+1", "it's\"\\", "{{x}}"]
FILE = '../it\'s "<i>".csv'


@pytest.fixture(autouse=True)
def store(monkeypatch, tmp_path):
    monkeypatch.setenv("W2VLAB_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("w2vlab.ui.state.background.AUTOMATIC_SECONDS", 120)
    return Store()


@pytest.fixture
def upload(store, toy):
    texts = pd.Series(toy.passages.to_pylist()).str.rstrip(".")
    for word, awkward in zip(["king", "queen", "prince", "boy"], AWKWARD, strict=True):
        texts = texts.str.replace(rf"\b{word}\b", lambda _, new=awkward: new, regex=True)
    table = pd.DataFrame({"text": texts, "team": ["=red", "<blue>"] * (len(texts) // 2)})
    key = add_text(store, [(FILE, table.to_csv(index=False).encode())])
    return {"corpus": key, "split_on_spaces": "true", "method": "ppmi-svd"}


def add_all(lab):
    """Press each button, and return how many there were."""
    keys = [button.key for button in lab.main.button if button.label == "Add to report"]
    for key in keys:
        lab.button(key=key).click().run()
        assert not lab.exception, [(each.message, each.stack_trace) for each in lab.exception]
        assert any("Added" in each.value for each in lab.caption), [w.value for w in lab.warning]
    return len(keys)


def findings_in(store):
    return list(map(open_finding, report_entries(store)))


def unzipped(store, folder, with_inputs=False):
    ZipFile(BytesIO(report_zip(store, findings_in(store), "T", with_inputs))).extractall(folder)
    return folder


def run_script(folder):
    command = [sys.executable, str(folder / "reproduce.py")]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def test_every_page_adds_its_results_and_the_script_makes_them_again(
    open_page, store, toy, tmp_path
):
    rows = pd.Series(toy.passages.to_pylist()).groupby(lambda row: row // 6).agg(" ".join)
    team = rows.str.contains("loan").map({True: "money", False: "other"})
    table = pd.DataFrame({"text": rows, "team": team, "year": 1900 + rows.index // 4})
    text = add_text(store, [("notes.csv", table.to_csv(index=False).encode())])
    for page in RESULT_PAGES:
        lab = open_page(page, corpus=text, method="ppmi-svd")
        added = add_all(lab)
        # Training every method is slow, and a sweep goes the same way into the report.
        for view in {tab.label for tab in lab.main.tabs if not tab.children} - {"All methods"}:
            added += add_all(open_page(page, corpus=text, method="ppmi-svd", view=view))
        assert added, f"{page} has no button"
    for finding in findings_in(store):
        assert finding.shown, finding.title
        assert "was computed by" not in " ".join(finding.methods), finding.lines[-1]
    done = run_script(folder := unzipped(store, tmp_path / "zip", with_inputs=True))
    assert done.returncode == 0, done.stdout + done.stderr
    tables = list(folder.glob("tables/**/*.csv"))
    assert done.stdout.count("same ") == len(tables) == len(list(folder.glob("again/**/*.csv")))


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text.append(data)


def test_a_users_text_stays_text_and_leaves_only_when_asked(open_page, store, upload, tmp_path):
    add_all(open_page("neighbours", word=AWKWARD[0], top=20, **upload))
    add_all(open_page("analogies", view="Odd one out", odd=" ".join(AWKWARD), **upload))
    page = Tags(report_html(findings_in(store), "<u>").decode())
    assert not {"b", "i", "u", "blue"} & set(page.tags)
    assert set(AWKWARD) <= set(page.text)
    assert all(address.startswith(("#", "data:")) for address in page.addresses)

    folder = unzipped(store, tmp_path / "bare")
    files = [path.read_text("utf-8-sig").splitlines() for path in folder.glob("tables/**/*.csv")]
    cells = {cell for lines in files for row in csv.reader(lines) for cell in row}
    assert "'=1+1" in cells
    assert not any(cell.startswith("=") for cell in cells)
    assert not (folder / "inputs").exists()
    assert "Put the original texts" in run_script(folder).stderr

    folder = unzipped(store, tmp_path / "whole", with_inputs=True)
    [changed] = folder.glob("tables/*odd*/*.csv")
    pd.read_csv(changed).eval("cosine = cosine + 0.01").to_csv(changed, index=False)
    done = run_script(folder)
    assert done.returncode == 1
    assert [line[:15] for line in done.stdout.splitlines() if line[:4] != "same"] == [
        "DIFFERS by 0.01"
    ]


def test_imported_vectors_and_an_uploaded_set_travel_with_the_script(
    open_page, store, toy_run, tmp_path
):
    vectors = Embedding(toy_run.embedding.words, toy_run.embedding.vectors)
    pairs = b"king queen 8\nriver water 9\nking loan 1\nboy girl 7\nfish cash 2"
    files = keep_input(store, [("pairs.txt", pairs)])
    assert add_all(open_page("evaluate", stored=vectors, source="Upload files", files=files))
    done = run_script(unzipped(store, tmp_path / "zip", with_inputs=True))
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_report_is_ordered_pruned_and_deleted_with_its_text(open_page, store, upload):
    def titles():
        return [entry.name for entry in report_entries(store)]

    assert "empty" in open_page("report").info[0].value
    add_all(open_page("analogies", view="Odd one out", **upload))
    for _ in range(2):
        add_all(lab := open_page("analogies", method="ppmi-svd"))
    control(lab, "sum").set_value("prince - boy + girl").run()
    add_all(lab)
    private, first, second = titles()
    assert second == "prince − boy + girl"

    lab, keys = open_page("report"), [entry.key for entry in report_entries(store)]
    assert len(lab.main.get("plotly_chart")) == 3
    lab.button(key=f"up-{keys[2]}").click().run()
    assert titles() == [private, second, first]
    lab.button(key=f"remove-{keys[1]}").click().run()
    delete_text(store, upload["corpus"])
    assert titles() == [second]

    (store.report.folder / keys[2] / "data.zip").write_bytes(b"damaged")
    assert "damaged" in lab.run().warning[0].value
    lab.button(key=f"remove-{keys[2]}").click().run()
    assert titles() == []


def test_a_sweep_of_a_continued_run_trains_the_earlier_run_first(open_page, store, toy, toy_run):
    earlier = save_run(store, toy, toy_run, example="toy")
    lab = open_page("compare", view="One setting", start=earlier, setting="epochs", epochs_values=2)
    assert add_all(lab)
    [finding] = findings_in(store)
    [swept] = [line for line in finding.lines if "w2vlab.sweep(" in line]
    assert f"start={finding.lines[1].split()[0]}" in swept
