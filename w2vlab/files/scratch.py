"""Half-written files and folders, which go even if the process is told to end."""

import atexit
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]
"""What `kill`, a job scheduler or a closed terminal sends. By default they skip every `finally`."""

_present: set[Path] = set()


@contextmanager
def scratch(path: Path) -> Iterator[Path]:
    """Whatever the block makes at this path, and does not rename, is removed."""
    with cleanup_on_signal():
        _present.add(path)
        try:
            yield path
        finally:
            _remove(path)
            _present.discard(path)


@contextmanager
def cleanup_on_signal() -> Iterator[None]:
    """Remove every thread's scratch before a signal ends the process.

    Only the main thread can arrange that. A signal that the program handles, or ignores as under
    `nohup`, is left alone.
    """
    is_main = threading.current_thread() is threading.main_thread()
    taken = [each for each in _ENDINGS if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, _end)
    try:
        yield
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def _end(number: int, frame: object) -> None:
    _remove_all()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
    raise SystemExit(128 + number)  # A container's first process outlives its own signals.


@atexit.register  # The lab's jobs run in threads that an exit stops wherever they are.
def _remove_all() -> None:
    for path in list(_present):
        # Renamed first, so that its writer cannot move a half-removed folder into place.
        with suppress(OSError):
            _remove(path.rename(path.with_name(path.name[:-1] + "~")))


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()
