"""The manual's examples, the notebooks and the types, as a user meets them."""

import re
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from support import ROOT, in_new_process

BLOCK = re.compile(r"^```python\n(.*?)^```$", re.M | re.S)
PAGES = [
    page
    for page in sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
    if BLOCK.search(page.read_text(encoding="utf-8"))
]
NOTEBOOKS = sorted((ROOT / "python/examples").glob("*.ipynb"))


def test_there_are_examples():
    assert ROOT / "docs/python.md" in PAGES
    assert len(NOTEBOOKS) >= 3


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order_and_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    code = "\n".join(BLOCK.findall(page.read_text(encoding="utf-8")))
    printed = in_new_process(code).splitlines()
    promised = re.findall(r"^ *print\(.*\) +# (.*)", code, re.M)
    assert [line for line in promised if line not in printed] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_runs_and_shows_something(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit it without outputs"
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    assert {"text/html", "image/png"} <= {
        kind for output in outputs for kind in output.get("data", {})
    }


def test_mypy_sees_the_installed_types(tmp_path):
    mypy = [sys.executable, "-m", "mypy", "--strict", ROOT / "python/tests/typed_usage.py"]
    done = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
