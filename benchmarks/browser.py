"""Time the lab in Chromium: starting, training, and every page and its main control.

python -m benchmarks.browser [--text FILE] [--only toy sotu text vectors] [--stored 50] [--wait 10]

Each figure runs from the click or key press until the page has been drawn and its work has ended.
Every page but Neighbours, where a model arrives, is met for the first time with that model.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from app import PAGES
from benchmarks.lab import Server, browser_path, go_to
from benchmarks.vector_files import made_up_vectors
from w2vlab.text.examples import example_corpus
from w2vlab.training.methods import train
from w2vlab.vectors.formats.writing import write_vectors
from w2vlab.workspace.models import save_run
from w2vlab.workspace.store import Store

MODELS = ("toy", "sotu", "text", "vectors")
LONGEST_TRAINING = 600
BARE_IMPORT = "import streamlit, torch, pandas, plotly"
WATCH = Path(__file__).with_name("watch.js")
CONTROLS = {
    "corpus": ("tab", "Vocabulary"),
    "training": ("tab", "Settings used"),
    "runs": ("button", "Export"),
    "explore/neighbours": ("textbox", "{0}"),
    "explore/analogies": ("textbox", '"{0}" - "{1}" + "{2}"'),
    "explore/map": ("textbox", "{1}"),
    "explore/heatmaps": ("textbox", "{0} {1} {2}"),
    "explore/context": ("textbox", "{0}"),
    "study/axes": ("textbox", "{0}-{1}"),
    "study/change": ("textbox", "{1}"),
    "study/report": ("button", "Remove"),
    "use/lists": ("tab", "Score documents"),
    "use/themes": ("textbox", "{0} {1}"),
    "use/labels": ("tab", "How many labels?"),
    "use/documents": ("textbox", "{0} {1}"),
    "check/compare": ("tab", "One setting"),
    "check/evaluate": ("tab", "Every item"),
    "learn/vectors": ("textbox", "{0}"),
    "learn/nudge": ("textbox", "{0} {1} {2}"),
    "learn/watch": ("textbox", "{0}-{1}, {1}-{2}"),
    "learn/predictions": ("tab", "Fill the gap"),
    "learn/counting": ("tab", "SVD"),
    "learn/agreement": ("textbox", "{0}"),
    "learn/senses": ("slider", "ArrowRight"),
    "learn/limits": ("tab", "Word order"),
}
"""The role of each page's main control, and its name or what is typed, given three words."""
REPORTED = ("explore/neighbours", "study/axes", "study/change")
"""The pages whose result is added to the report, so that its page has something to draw."""


@dataclass(frozen=True)
class Timing:
    usable: float
    """Until the page first stood still, with its result or with a progress bar."""
    done: float | None

    def __str__(self) -> str:
        if self.done is not None and self.done - self.usable < 0.15:
            return f"{self.done:.2f}"
        return f"{self.usable:.2f} ({f'{self.done:.1f}' if self.done else 'cancelled'})"


def timed(page: Page, action: Callable[[], object], longest: float = LONGEST_TRAINING) -> Timing:
    action()
    timing = Timing(**page.evaluate("seconds => watch(seconds)", longest))
    if timing.done is None:
        cancels = page.get_by_role("button", name="Cancel")
        cancels.evaluate_all("buttons => buttons.forEach((button) => button.click())")
        page.wait_for_timeout(1000)
    if errors := page.get_by_test_id("stException").all_inner_texts():
        raise RuntimeError(f"{page.url} failed: {errors}")
    return timing


def use_control(page: Page, name: str, words: list[str], wait: float) -> Timing | None:
    """None where the page has no such control for this model."""
    role, value = CONTROLS.get(name, ("", ""))
    main = page.get_by_test_id("stMain")
    if role in ("tab", "button"):
        control = main.get_by_role("tab" if role == "tab" else "button", name=value).first
        if control.count() and control.get_attribute("aria-selected") == "true":
            control = main.get_by_role("tab").first  # The last model's tour left it open.
        timing = timed(page, control.click, wait) if control.count() else None
        page.keyboard.press("Escape")
        return timing
    control = main.get_by_role("slider" if role == "slider" else "textbox").first
    if not role or not control.count():
        return None
    if role == "slider":
        return timed(page, partial(control.press, value), wait)
    control.fill(value.format(*words))
    return timed(page, partial(control.press, "Enter"), wait)


def tour(page: Page, wait: float) -> dict[str, str]:
    """Visit every page, from Neighbours, whose list gives words that this model knows."""
    table = page.get_by_test_id("stDataFrame").first
    words = [table.get_by_test_id(f"glide-cell-0-{row}").text_content() or "" for row in range(3)]
    cells = {}
    for section, pages in PAGES.items():
        for name, title in pages.items():
            switch = timed(page, partial(go_to, page, section, title), wait)
            cells[title] = f"{switch} / {use_control(page, name, words, wait) or '–'}"
            if (
                name in REPORTED
                and (add := page.get_by_role("button", name="Add to report")).count()
            ):
                cells[title] += f" / {timed(page, add.first.click)}"
            print(f"{title}: {cells[title]}", file=sys.stderr)
    return cells


def upload(page: Page, path: Path, place: int) -> Timing:
    uploader = page.get_by_test_id("stFileUploaderDropzoneInput").nth(place)
    address = page.url

    def send() -> None:
        uploader.set_input_files(path)
        page.wait_for_url(lambda url: url != address, timeout=LONGEST_TRAINING * 1000)

    return timed(page, send)


def open_model(page: Page, model: str, files: dict[str, Path]) -> dict[str, object]:
    """Bring a model to the Neighbours page, and return the time of each step."""
    timed(page, partial(go_to, page, "Explore", "Neighbours"))
    if model == "toy":
        return {}
    if model == "vectors":
        page.get_by_text("Import vectors").click()
        return {"Uploading 400,000 vectors, to neighbours": upload(page, files[model], 1)}
    if model == "sotu":
        page.get_by_role("combobox", name="Corpus").click()
        option = page.get_by_role("option", name="State of the Union")
        return {"Choosing sotu, to first neighbours": timed(page, option.click)}
    steps: dict[str, object] = {"Uploading and reading the text": upload(page, files[model], 0)}
    steps["The text's arrival, to a progress bar"] = f"{page.evaluate('secondsToBar()'):.2f}"
    if (button := page.locator(".st-key-train button")).count():
        label = button.inner_text().splitlines()[-1]
        steps[f"{label}, to neighbours"] = timed(page, button.click)
    return steps


def first_picture(page: Page, server: Server) -> dict[str, object]:
    """Start the lab, beside the median of three bare imports of its libraries."""
    importing = partial(subprocess.run, [sys.executable, "-c", BARE_IMPORT])
    bare = sorted(timeit.repeat(importing, number=1, repeat=3))[1]
    start = time.perf_counter()
    server.start()
    page.goto(server.url)
    page.wait_for_function("document.querySelector('.main-svg')", polling=10)
    seconds = time.perf_counter() - start
    page.wait_for_timeout(2000)
    return {
        f"`{BARE_IMPORT}`": f"{bare:.2f}",
        "Start command to first picture": f"{seconds:.2f}, or {seconds / bare:.2f} times that",
    }


def store_runs(store: Store, count: int) -> None:
    toy = example_corpus("toy")
    for seed in range(count):
        save_run(store, toy, train(toy, "ppmi-svd", seed=seed), example="toy")


def measure(
    page: Page, server: Server, models: list[str], files: dict[str, Path], wait: float
) -> None:
    steps = first_picture(page, server)
    for name in ("Dimensions", "Window"):
        slider = page.get_by_role("slider", name=name)
        steps[f"Changing {name.lower()} on the toy"] = timed(
            page, partial(slider.press, "ArrowRight")
        )
    columns = {}
    for model in models:
        steps |= open_model(page, model, files)
        print(steps, file=sys.stderr)
        columns[files[model].name if model in files else model] = tour(page, wait)
    print("Seconds until the page is usable, and in brackets until its progress bar ends.\n")
    print("| Step | Seconds |\n|---|---|")
    print("\n".join(f"| {step} | {timing} |" for step, timing in steps.items()))
    print(f"\n| Page switch / main control / Add to report | {' | '.join(columns)} |")
    print(f"|---|{'---|' * len(columns)}")
    for title in (title for pages in PAGES.values() for title in pages.values()):
        print(f"| {title} | {' | '.join(cells[title] for cells in columns.values())} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, help="a large text, of about 10M words")
    parser.add_argument("--only", nargs="+", choices=MODELS, default=MODELS)
    parser.add_argument("--stored", type=int, default=0, help="runs in the store at the start")
    parser.add_argument("--wait", type=float, default=10, help="seconds until work is cancelled")
    arguments = parser.parse_args()
    models = [
        name for name in MODELS if name in arguments.only and (name != "text" or arguments.text)
    ]
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = {"text": arguments.text, "vectors": Path(folder, "400000x100.bin")}
        if "vectors" in models:
            write_vectors(made_up_vectors(400_000, 100), files["vectors"])
        browser = playwright.chromium.launch(executable_path=browser_path(playwright))
        page = browser.new_page(viewport={"width": 1440, "height": 1000})
        page.add_init_script(path=WATCH)
        server = Server(Path(folder))
        server.admit(page)
        store_runs(Store(server.home), arguments.stored)
        try:
            measure(page, server, models, files, arguments.wait)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
