"""Time the lab in Chromium: starting, training, and every page and its main control.

python -m benchmarks.browser [--text FILE] [--only toy sotu text vectors]

Each figure runs from the click or key press until the page has been drawn and its work has ended.
Every page but Neighbours, where a model arrives, is met for the first time with that model.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from app import PAGES
from benchmarks.lab import Server, browser_path, go_to
from benchmarks.vector_files import made_up_vectors
from w2vlab.vectors.formats.writing import write_vectors

MODELS = ("toy", "sotu", "text", "vectors")
LONGEST_PAGE, LONGEST_TRAINING = 10, 600
"""Seconds to wait for work in the background. A page's is then cancelled."""
WATCH = Path(__file__).with_name("watch.js")
CONTROLS = {
    "corpus": ("tab", "Vocabulary"),
    "training": ("tab", "Settings used"),
    "runs": ("button", "Export"),
    "neighbours": ("textbox", "{0}"),
    "analogies": ("textbox", '"{0}" - "{1}" + "{2}"'),
    "map": ("textbox", "{1}"),
    "heatmaps": ("textbox", "{0} {1} {2}"),
    "context": ("textbox", "{0}"),
    "axes": ("textbox", "{0}-{1}"),
    "lists": ("tab", "Score documents"),
    "themes": ("textbox", "{0} {1}"),
    "labels": ("tab", "How many labels?"),
    "documents": ("textbox", "{0} {1}"),
    "compare": ("tab", "One setting"),
    "change": ("textbox", "{0}"),
    "evaluate": ("tab", "Every item"),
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


@dataclass(frozen=True)
class Timing:
    usable: float
    """Until the page first stood still, with its result or with a progress bar."""
    done: float | None

    def __str__(self) -> str:
        if self.done is not None and self.done - self.usable < 0.15:
            return f"{self.done:.2f}"
        return f"{self.usable:.2f} ({f'{self.done:.1f}' if self.done else f'>{LONGEST_PAGE}'})"


def timed(page: Page, action: Callable[[], object], longest: float = LONGEST_PAGE) -> Timing:
    action()
    timing = Timing(**page.evaluate("seconds => watch(seconds)", longest))
    if timing.done is None:
        page.get_by_role("button", name="Cancel").first.dispatch_event("click")
        page.wait_for_timeout(1000)
    if errors := page.get_by_test_id("stException").all_inner_texts():
        raise RuntimeError(f"{page.url} failed: {errors}")
    return timing


def use_control(page: Page, name: str, words: list[str]) -> Timing | None:
    """None where the page has no such control for this model."""
    role, value = CONTROLS.get(name, ("", ""))
    main = page.get_by_test_id("stMain")
    if role in ("tab", "button"):
        control = main.get_by_role("tab" if role == "tab" else "button", name=value).first
        timing = timed(page, control.click) if control.count() else None
        page.keyboard.press("Escape")
        return timing
    control = main.get_by_role("slider" if role == "slider" else "textbox").first
    if not role or not control.count():
        return None
    if role == "slider":
        return timed(page, partial(control.press, value))
    control.fill(value.format(*words))
    return timed(page, partial(control.press, "Enter"))


def tour(page: Page) -> dict[str, str]:
    """Visit every page, from Neighbours, whose list gives words that this model knows."""
    table = page.get_by_test_id("stDataFrame").first
    words = [table.get_by_test_id(f"glide-cell-0-{row}").text_content() or "" for row in range(3)]
    cells = {}
    for section, pages in PAGES.items():
        for name, title in pages.items():
            switch = timed(page, partial(go_to, page, section, title))
            cells[title] = f"{switch} / {use_control(page, name, words) or '–'}"
            print(f"{title}: {cells[title]}", file=sys.stderr)
    return cells


def upload(page: Page, path: Path, place: int) -> Timing:
    uploader = page.get_by_test_id("stFileUploaderDropzoneInput").nth(place)
    address = page.url

    def send() -> None:
        uploader.set_input_files(path)
        page.wait_for_url(lambda url: url != address, timeout=LONGEST_TRAINING * 1000)

    return timed(page, send, LONGEST_TRAINING)


def open_model(page: Page, model: str, files: dict[str, Path]) -> dict[str, Timing]:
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
        return {"Choosing sotu, to first neighbours": timed(page, option.click, LONGEST_TRAINING)}
    steps = {"Uploading and reading the text": upload(page, files[model], 0)}
    if (train := page.locator(".st-key-train button")).count():
        label = train.inner_text().splitlines()[-1]
        steps[f"{label}, to neighbours"] = timed(page, train.click, LONGEST_TRAINING)
    return steps


def measure(page: Page, server: Server, models: list[str], files: dict[str, Path]) -> None:
    start = time.perf_counter()
    server.start()
    page.goto(server.url)
    page.wait_for_function("document.querySelector('.main-svg')", polling=10)
    steps: dict[str, object] = {
        "Start command to first picture": f"{time.perf_counter() - start:.2f}"
    }
    page.wait_for_timeout(2000)
    for name in ("Dimensions", "Window"):
        slider = page.get_by_role("slider", name=name)
        steps[f"Changing {name.lower()} on the toy"] = timed(
            page, partial(slider.press, "ArrowRight")
        )
    columns = {}
    for model in models:
        steps |= open_model(page, model, files)
        print(steps, file=sys.stderr)
        columns[files[model].name if model in files else model] = tour(page)
    print("Seconds until the page is usable, and in brackets until its progress bar ends.\n")
    print("| Step | Seconds |\n|---|---|")
    print("\n".join(f"| {step} | {timing} |" for step, timing in steps.items()))
    print(f"\n| Page switch / main control | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for title in (title for pages in PAGES.values() for title in pages.values()):
        print(f"| {title} | {' | '.join(cells[title] for cells in columns.values())} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, help="a large text, of about 10M words")
    parser.add_argument("--only", nargs="+", choices=MODELS, default=MODELS)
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
        try:
            measure(page, server, models, files)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
