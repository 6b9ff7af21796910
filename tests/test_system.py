import os
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from w2vlab import system
from w2vlab.cache import Cache
from w2vlab.errors import LabError
from w2vlab.text import reading
from w2vlab.training.methods import train

GB = 1 << 30
VARIABLES = "OMP_NUM_THREADS SLURM_CPUS_PER_TASK SLURM_CPUS_ON_NODE SLURM_MEM_PER_NODE"
UNLIMITED = 9223372036854771712


@pytest.fixture
def node(tmp_path, monkeypatch):
    """A machine with 64 cores and 200 of its 256 GB free. Call it to set up control groups."""
    for name in [*VARIABLES.split(), "SLURM_MEM_PER_CPU"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(system, "_PROC", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    memory = SimpleNamespace(total=256 * GB, available=200 * GB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: memory)

    def set_up(cgroup, mounts, files):
        lines = [
            f"3{n} 2 0:{n} {root} {tmp_path / folder} rw,nosuid shared:9 - {kind}"
            for n, (root, folder, kind) in enumerate([("/", "", "ext4 /dev/sda rw"), *mounts])
        ]
        for name, text in {"cgroup": cgroup, "mountinfo": "\n".join(lines), **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(f"{text}\n".encode())

    return set_up


def version_2(node, path, files):
    mounts = [("/", "fs", "cgroup2 cgroup2 rw")]
    node(f"0::{path}", mounts, {f"fs/{name}": text for name, text in files.items()})


def limits():
    return system.usable_cores(), system.free_bytes() / GB, system.total_bytes.__wrapped__() / GB


def test_without_control_groups_the_machine_is_the_limit(node):
    assert limits() == (64, 200, 256)


def test_a_container_counts_what_others_in_it_use_but_not_cached_files(node):
    stat = f"anon {GB}\nactive_file {GB}\ninactive_file {2 * GB}"
    memory = {"memory.max": 4 * GB, "memory.current": 4 * GB, "memory.stat": stat}
    version_2(node, "/", {"cpu.max": "150000 100000", **memory})
    assert limits() == (2, 3, 4)


@pytest.mark.parametrize("limit", ["memory.max", "memory.high"])
def test_a_limit_may_be_in_a_parent_group(node, limit):
    files = {"cpu.max": "max 100000", limit: "max", "memory.current": GB, "memory.stat": "anon 0"}
    job = files | {"cpu.max": "300000 100000", limit: 8 * GB, "memory.current": 2 * GB}
    groups = {"job": job, "job/step": files, "other": job | {"cpu.max": "1 1", limit: GB}}
    version_2(node, "/job/step", {f"{g}/{n}": x for g in groups for n, x in groups[g].items()})
    assert limits() == (3, 6, 8)


@pytest.mark.parametrize(("root", "folder"), [("/", "docker/a/"), ("/docker/a", "")])
@pytest.mark.parametrize(("quota", "cores"), [(50_000, 1), (-1, 64)])
def test_version_1_from_the_host_and_from_inside(node, root, folder, quota, cores):
    node(
        "5:cpuset:/\n4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n0::/",
        [(root, "m", "cgroup cgroup rw,memory"), (root, "c", "cgroup cgroup rw,cpu,cpuacct")],
        {
            f"c/{folder}cpu.cfs_quota_us": quota,
            f"c/{folder}cpu.cfs_period_us": 100_000,
            f"m/{folder}memory.limit_in_bytes": UNLIMITED,
            f"m/{folder}memory.usage_in_bytes": 3 * GB,
            f"m/{folder}memory.stat": f"hierarchical_memory_limit {4 * GB}\n"
            f"total_inactive_file {GB}",
        },
    )
    assert limits() == (cores, 2, 4)


@pytest.mark.parametrize(
    ("variables", "cores", "gigabytes"),
    [
        ({"SLURM_CPUS_PER_TASK": "3", "SLURM_CPUS_ON_NODE": "12"}, 3, 256),
        ({"SLURM_CPUS_ON_NODE": "2", "SLURM_MEM_PER_CPU": "4096"}, 2, 8),
        ({"SLURM_MEM_PER_NODE": "16384"}, 64, 16),
        ({"SLURM_MEM_PER_NODE": "0", "OMP_NUM_THREADS": "4,2"}, 4, 256),
        ({"OMP_NUM_THREADS": "128"}, 64, 256),
        ({"OMP_NUM_THREADS": "", "SLURM_CPUS_PER_TASK": "many"}, 64, 256),
    ],
)
def test_a_cluster_gives_limits_in_variables(node, monkeypatch, variables, cores, gigabytes):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert limits()[::2] == (cores, gigabytes)


@pytest.mark.parametrize("first", ["w2vlab", "numpy, pyarrow"])
def test_the_libraries_follow_whichever_is_imported_first(first):
    script = (
        f"import {first}, w2vlab, numpy, pyarrow, threadpoolctl, w2vlab.parallel\n"
        "pools = {pool['num_threads'] for pool in threadpoolctl.threadpool_info()}\n"
        "print(pools | {pyarrow.cpu_count(), w2vlab.parallel.default_threads()})"
    )
    clean = {name: value for name, value in os.environ.items() if "_NUM_THREADS" not in name}
    command, environment = [sys.executable, "-c", script], clean | {"SLURM_CPUS_PER_TASK": "1"}
    assert subprocess.check_output(command, env=environment).strip() == b"{1}"


def test_training_and_reading_refuse_what_the_container_cannot_hold(node, toy, monkeypatch):
    version_2(node, "/", {"memory.max": GB, "memory.current": GB - 9, "memory.stat": "anon 0"})
    with pytest.raises(LabError, match=r"0\.0 GB is free"):
        train(toy)
    monkeypatch.setattr(reading, "_ALWAYS_FITS", 10)
    with pytest.raises(LabError, match="not enough memory to read"):
        reading.read_corpus(reading.Source("a.txt", b"The cat sat on the mat."))


def test_reading_stops_when_memory_runs_low_on_the_way(monkeypatch):
    done = [0]
    monkeypatch.setattr(reading, "_ALWAYS_FITS", 10)
    monkeypatch.setattr(reading, "free_bytes", lambda: GB * (done[-1] < 0.5))
    files = [reading.Source(f"{n}.txt", b"The cat sat on the mat. " * 2000) for n in range(20)]
    with pytest.raises(LabError, match="not enough memory to read"):
        reading.read_corpus(files, progress=lambda share, _: done.append(share))


def test_a_cache_keeps_to_its_share_of_a_small_memory(monkeypatch):
    monkeypatch.setattr("w2vlab.cache.total_bytes", lambda: 8 * 250_000)
    cache = Cache(most_results=10, most_bytes=GB)
    for key in range(4):
        cache.put(key, [np.ones(100_000, np.uint8)])
    assert [key for key in range(4) if cache.get(key)] == [2, 3]
