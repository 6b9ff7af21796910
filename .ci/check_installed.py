"""Train with an installed `w2vlab` command, then open its lab in Chromium.

python .ci/check_installed.py PATH/bin/w2vlab
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

CONFIG = Path(__file__).parents[1] / ".streamlit" / "config.toml"


def check_lab(url: str, link: str) -> None:
    colour = tomllib.loads(CONFIG.read_text())["theme"]["dark"]["backgroundColor"]
    red, green, blue = bytes.fromhex(colour[1:])
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(color_scheme="dark")
        page.goto(link)
        expect(page.get_by_test_id("stPlotlyChart")).to_have_count(3)
        background = f"rgb({red}, {green}, {blue})"
        expect(page.get_by_test_id("stApp")).to_have_css("background-color", background)
        page.goto(f"{url}/runs")
        expect(page.get_by_test_id("stMain")).to_contain_text("PPMI + SVD")


def main(command: str, folder: str) -> None:
    os.chdir(folder)
    os.environ["W2VLAB_HOME"] = folder
    for method in ("sgns", "ppmi-svd"):
        train = [command, "train", "--example", "toy", "--method", method, "-o", "toy.vec"]
        subprocess.run(train, check=True)
        answers = subprocess.check_output([command, "analogy", "toy.vec", "king - man + woman"])
        assert b"queen" in b" ".join(answers.splitlines()[:2]), answers

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    serve = [command, "--server.port", str(port), "--server.headless", "true"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            link = next(line.strip() for line in server.stdout if "#token=" in line)
            assert link.startswith(url), "The lab is not on loopback."
            check_lab(url, link)
        finally:
            server.kill()
    print("The installed command trains and opens the lab.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], folder)
