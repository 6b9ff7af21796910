"""Files that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from w2vlab.errors import LabError


def check_destination(path: Path) -> None:
    """Refuse a path that cannot be written, so that no long work is done in vain."""
    try:
        if path.is_dir():
            raise LabError(f"Cannot write {path}: it is a folder. Give a file name.")
        if path.exists() and not os.access(path, os.W_OK):
            raise LabError(f"Cannot write {path}: it is read-only.")
        if not is_device(path):
            draft = _draft_of(path.resolve())
            draft.touch(exist_ok=False)
            draft.unlink()
    except FileNotFoundError:
        raise LabError(f"Cannot write {path}: there is no folder {path.parent}.") from None
    except OSError as error:
        raise _refusal(path, error) from None


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write beside the path and rename at the end, so that a failure leaves what was there."""
    check_destination(path)
    if is_device(path):
        with path.open("ab") as file:
            yield file
        return
    draft = _draft_of(target := path.resolve())
    try:
        with draft.open("xb", buffering=1 << 20) as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise _refusal(path, error) from None
    finally:
        draft.unlink(missing_ok=True)


def is_device(path: Path) -> bool:
    """A pipe, /dev/null or /dev/stdout is written to, never replaced."""
    return path.exists() and (not path.is_file() or path.parent in (Path("/dev"), Path("/dev/fd")))


def _draft_of(path: Path) -> Path:
    return path.with_name(f".{secrets.token_hex(6)}.partial")


def _refusal(path: Path, error: OSError) -> LabError:
    return LabError(f"Cannot write {path}: {error.strerror or error}.")
