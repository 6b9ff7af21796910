import os
import signal
import stat
import subprocess
import sys

import pytest

from w2vlab.files.atomic import replacing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals and file modes")

PRELUDE = """
import os, shutil, signal, sys, threading, time
from pathlib import Path
from w2vlab.files.atomic import replacing
from w2vlab.files.scratch import cleanup_on_signal
from w2vlab.workspace.entries import EntryFolder

for each in (signal.SIGTERM, signal.SIGHUP):
    signal.signal(each, signal.SIG_DFL)
folder, stopped = Path(sys.argv[1]), threading.Event()

def stop(*files):
    files[-1].write(b"half" * 500_000)
    stopped.set()
    os.kill(os.getpid(), int(sys.argv[2]))
    time.sleep(float(sys.argv[3]))

def store():
    EntryFolder(folder).put("0" * 16, {"name": "a"}, {"data": stop})
"""
NOT_LINUX = """
os.O_TMPFILE = os.O_DIRECTORY  # what a kernel without it understands
def refuse(*args, **kwargs):
    raise FileNotFoundError
os.link = refuse
"""
EXPORT = "with replacing(folder / 'v.vec') as file: stop(file)"
WRITERS = {
    "export": EXPORT,
    "export elsewhere": NOT_LINUX + EXPORT,
    "copy into place": NOT_LINUX
    + "shutil.copyfileobj = lambda source, file, size: stop(file)\n"
    + "with replacing(folder / 'v.vec'): pass",
    "store": "store()",
    "store in a job": "with cleanup_on_signal():\n"
    "    threading.Thread(target=store, daemon=True).start()\n"
    "    for _ in range(1000): time.sleep(0.02)",
}


def ended(script, folder, number, wait=20):
    (folder / "v.vec").write_bytes(b"old")
    command = [sys.executable, "-c", PRELUDE + script, folder, str(int(number)), str(wait)]
    status = subprocess.run(command, check=False).returncode
    return status, {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_signal_ends_the_process_and_leaves_only_what_was_there(writer, name, tmp_path):
    number = getattr(signal, name)
    assert ended(WRITERS[writer], tmp_path, number) == (-number, {"v.vec": b"old"})


@pytest.mark.parametrize("writer", ["export", "export elsewhere"])
def test_even_a_kill_leaves_nothing_of_an_export(writer, tmp_path):
    assert ended(WRITERS[writer], tmp_path, signal.SIGKILL) == (-9, {"v.vec": b"old"})


def test_an_exit_during_a_jobs_write_leaves_nothing(tmp_path):
    script = "threading.Thread(target=store, daemon=True).start(); stopped.wait()"
    assert ended(script, tmp_path, 0) == (0, {"v.vec": b"old"})


def test_under_nohup_the_work_goes_on(tmp_path):
    script = "signal.signal(signal.SIGHUP, signal.SIG_IGN); store()"
    status, left = ended(script, tmp_path, signal.SIGHUP, wait=0)
    assert (status, "0" * 16 in left) == (0, True)


@pytest.mark.parametrize("linux", [True, False])
def test_a_file_gets_the_usual_mode_or_keeps_its_own(linux, tmp_path, monkeypatch):
    if not linux:
        monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY, raising=False)
    elif sys.platform == "linux":
        monkeypatch.setattr("shutil.copyfileobj", pytest.fail)
    (usual := tmp_path / "usual").touch()
    (private := tmp_path / "private").touch(0o600)
    handler = signal.getsignal(signal.SIGTERM)
    for path, mode in ((tmp_path / "new", stat.S_IMODE(usual.stat().st_mode)), (private, 0o600)):
        with replacing(path) as file:
            file.write(b"whole")
        assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"whole", mode)
    assert signal.getsignal(signal.SIGTERM) == handler
    assert len(list(tmp_path.iterdir())) == 3
