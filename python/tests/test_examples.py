"""The notebooks, and the examples in the manual and the docstrings."""

import doctest
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import bezzel

ROOT = Path(__file__).parents[2]


def outputs(notebook, folder):
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


@pytest.mark.parametrize("name", ["lesson", "research"])
def test_a_notebook_runs_and_shows_pictures_and_pages(name, tmp_path):
    shown = outputs(nbformat.read(ROOT / "examples" / f"{name}.ipynb", 4), tmp_path)
    assert {"image/svg+xml", "text/html"} <= {
        kind for output in shown for kind in output.get("data", {})
    }
    assert [output for output in shown if output.get("name") == "stderr"] == []


def test_a_notebook_shows_progress_and_then_clears_it(tmp_path):
    source = (
        "import bezzel\n"
        "seen, publisher = [], get_ipython().display_pub\n"
        "publisher.register_hook(lambda sent: seen.append(sent['content']['data']) or sent)\n"
        "bezzel.load('peaceable-queens', n=30).solve(time_limit=3)\n"
        "assert 'bound' in seen[-2]['text/plain'], seen"
    )
    (line,) = outputs(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source)]), tmp_path)
    assert line.data == {"text/plain": ""}


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manual_shows_what_its_examples_give(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert result.attempted and not result.failed


def test_the_docstrings_do_too():
    result = doctest.testmod(bezzel)
    assert result.attempted > 3 and not result.failed
