"""What differs between machines: cores, memory, the shell and the cache folder.

Cores and memory keep to the limits of a container or a cluster. Control groups are read here
because psutil sees only the whole machine, and joblib only the CPU quota of the topmost group.
"""

import math
import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

WINDOWS = sys.platform == "win32"

_PROC = Path("/proc/self")
_MEMORY_FILES = (
    ("memory.max", "memory.current", ""),  # version 2
    ("memory.high", "memory.current", ""),  # beyond this a process all but stops
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),  # version 1
)
"""A group's limit, its use, and how memory.stat begins the names that count subgroups too."""


def usable_cores() -> int:
    """The least that the affinity mask, a CPU quota, SLURM and OMP_NUM_THREADS allow."""
    limits = [_visible_cores(), _slurm_cores(), _variable("OMP_NUM_THREADS")]
    for group in _groups("cpu"):
        for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                quota, period = map(int, " ".join(_read(group / name) for name in files).split())
                limits.append(math.ceil(quota / period))
    return min(limit for limit in limits if limit > 0)


def limit_library_threads() -> None:
    """BLAS, PyTorch and Arrow start a thread for each core that they see, whatever the quota."""
    cores = usable_cores()
    if cores == _visible_cores() or os.environ.get("OMP_NUM_THREADS"):
        return
    os.environ["OMP_NUM_THREADS"] = str(cores)  # Each of them reads this as it loads.
    if "numpy" in sys.modules:
        from threadpoolctl import ThreadpoolController

        for library in ThreadpoolController().lib_controllers:
            library.set_num_threads(min(cores, library.num_threads))
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(min(cores, torch.get_num_threads()))
    if arrow := sys.modules.get("pyarrow"):
        arrow.set_cpu_count(min(cores, arrow.cpu_count()))


def free_bytes() -> int:
    """The memory that is left under the nearest limit."""
    return max(min(limit - used for limit, used in _memory()), 0)


@cache
def total_bytes() -> int:
    """The lowest limit on memory."""
    return min(limit for limit, _ in _memory())


def cache_folder() -> Path:
    """Where things are kept that can be downloaded or measured again."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("W2VLAB_CACHE") or user_cache_path("w2vlab")).expanduser().absolute()


def shell_command(words: Iterable[str]) -> str:
    """A command as it is typed on this system."""
    return " ".join(map(_quoted_for_windows if WINDOWS else shlex.quote, words))


def _quoted_for_windows(word: str) -> str:
    """For Command Prompt and PowerShell. `subprocess.list2cmdline` would leave < > & | bare."""
    if re.fullmatch(r"[\w./\\:+-]+", word):
        return word
    doubled = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word)  # Backslashes count only before a quote.
    return '"' + doubled.replace('"', '""') + '"'


def _memory() -> Iterator[tuple[int, int]]:
    """Each limit with its use: the machine's, the control groups', SLURM's and `ulimit -v`."""
    import psutil

    machine, process = psutil.virtual_memory(), psutil.Process()
    yield machine.total, machine.total - machine.available
    for group in _groups("memory"):
        for limit_file, use_file, prefix in _MEMORY_FILES:
            with suppress(OSError, ValueError):
                limit, used = int(_read(group / limit_file)), int(_read(group / use_file))
                stat = dict(map(str.split, _read(group / "memory.stat").splitlines()))
                # Files that were read count as used, but give way when the memory is wanted.
                used -= sum(int(stat.get(f"{prefix}{k}_file", 0)) for k in ("active", "inactive"))
                yield min(limit, int(stat.get("hierarchical_memory_limit", limit))), used
    own = process.memory_info()
    megabytes = _variable("SLURM_MEM_PER_NODE") or (
        _variable("SLURM_MEM_PER_CPU") * (_variable("SLURM_CPUS_ON_NODE") or _slurm_cores())
    )
    if megabytes:
        yield megabytes << 20, own.rss
    if hasattr(process, "rlimit") and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        yield limit, own.vms


def _groups(controller: str) -> Iterator[Path]:
    """The folders of this process's control group and of its parents, in version 1 and 2."""
    try:
        memberships, mounts = _read(_PROC / "cgroup"), _read(_PROC / "mountinfo")
    except OSError:
        return
    for controllers, path in re.findall(r"(?m)^\d+:(.*?):(.*)$", memberships):
        if controllers and controller not in controllers.split(","):
            continue
        kind = rf"cgroup \S+ \S*\b{controller}\b" if controllers else "cgroup2 "
        for root, mount in re.findall(rf"(?m)^\S+ \S+ \S+ (\S+) (\S+) .*- {kind}", mounts):
            # A container may have its own group mounted, and see nothing above it.
            own = PurePosixPath(path)
            inner = own.relative_to(root) if own.is_relative_to(root) else PurePosixPath()
            yield from (Path(mount, each) for each in (inner, *inner.parents))


def _visible_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _slurm_cores() -> int:
    return _variable("SLURM_CPUS_PER_TASK") or _variable("SLURM_CPUS_ON_NODE")


def _variable(name: str) -> int:
    """The number with which an environment variable begins, or 0."""
    number = re.match(r"\s*\d+", os.environ.get(name, ""))
    return int(number[0]) if number else 0


def _read(path: Path) -> str:
    return os.fsdecode(path.read_bytes())
