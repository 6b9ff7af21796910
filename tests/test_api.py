import re
import subprocess
import sys
from pathlib import Path

import pytest

import w2vlab


def test_importing_the_package_loads_no_library():
    code = "import sys, w2vlab; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "pyarrow", "plotly", "torch"} & set(modules)


def test_every_public_name_loads_and_is_in_the_manual():
    pages = Path(__file__).parents[1].glob("docs/*.md")
    documented = set(re.findall(r"\w+", " ".join(page.read_text("utf-8") for page in pages)))
    assert [name for name in w2vlab.__all__ if getattr(w2vlab, name) is None] == []
    assert set(w2vlab.__all__) - documented == set()


def test_a_run_stands_for_its_embedding(toy_run):
    assert w2vlab.neighbours(toy_run, "king").equals(w2vlab.neighbours(toy_run.embedding, "king"))
    assert w2vlab.neighbour_overlap(toy_run, second=toy_run).overlap.min() == 1


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="neighbors"):
        _ = w2vlab.neighbors
