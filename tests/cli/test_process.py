"""What only a real process shows."""

import os
import socket
import subprocess
import sys
import time
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

from w2vlab import cli
from w2vlab.cli import COMMANDS

MAIN = "from w2vlab.cli import main; main()"


def start(*arguments, before="", **options):
    command = [sys.executable, "-c", before + MAIN, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def modules_after(*arguments):
    before = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); "
    process = start(*arguments, before=before)
    output, modules = process.communicate()
    assert process.returncode == 0
    return output.decode(), set(modules.decode().split())


def test_help_lists_every_command_and_imports_nothing_slow():
    output, modules = modules_after("--help")
    assert set(COMMANDS) <= set(output.split())
    assert not modules & {"numpy", "pyarrow", "rich", "streamlit"}


def test_convert_waits_for_no_library_that_it_does_not_use(toy_file):
    _, modules = modules_after("convert", toy_file, toy_file.with_suffix(".csv"))
    assert not modules & {"pandas", "scipy", "torch", "streamlit", "plotly"}


def test_output_is_utf_8_in_any_locale_and_survives_a_closed_pipe(tmp_path):
    (tmp_path / "a.txt").write_text("Привет, мир.\n" * 50_000, "utf-8")
    process = start("tokens", tmp_path / "a.txt", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert process.stdout.readline().decode() == "привет мир\n"
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_streamlit_options_pass_through_to_the_lab(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    process = start("--server.port", port, "--server.headless=true", cwd=tmp_path)
    health = None
    try:
        deadline = time.monotonic() + 60
        while not health and process.poll() is None and time.monotonic() < deadline:
            try:
                address = f"http://127.0.0.1:{port}/_stcore/health"
                health = build_opener(ProxyHandler({})).open(address, timeout=10).read()
            except URLError:
                time.sleep(0.1)
    finally:
        process.terminate()
        output, _ = process.communicate()
    assert health == b"ok"
    # Only the settings beside the app bind it to loopback.
    assert f"http://127.0.0.1:{port}" in output.decode()


def test_an_installed_package_opens_its_own_copy_of_the_lab(tmp_path, monkeypatch):
    (app := tmp_path.resolve() / "w2vlab" / "lab" / "app.py").parent.mkdir(parents=True)
    app.touch()
    monkeypatch.setattr(cli, "__file__", str(tmp_path / "w2vlab" / "cli" / "__init__.py"))
    assert cli.app_path() == app
