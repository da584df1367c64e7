"""The manual is run: `pycon` blocks are doctests, `console` blocks are commands, and `toml
NAME` makes a file.
"""

import re
import runpy
import shutil
import sys

import pytest

from support import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def fits(expected, output):
    """`…` stands for any text. Line breaks depend on the terminal, so they are not compared."""
    return re.fullmatch(
        ".*".join(re.escape("".join(part.split())) for part in expected.split("…")),
        "".join(output.split()),
    )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(console|pycon)", page.read_text())],
    ids=lambda page: page.name,
)
def test_the_examples_do_what_they_show(folder, page):
    shutil.copytree(ROOT / "examples", folder.path / "examples")
    for language, name, body in BLOCK.findall(page.read_text()):
        if name:
            folder.write(name, body)
        elif language == "console":
            for command, expected in re.findall(
                r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE
            ):
                output = folder.run("sh", "-c", f"({command}) 2>&1").stdout
                assert fits(expected, output), f"$ {command}\n{output}"
        elif language == "pycon":
            done = folder.run(
                sys.executable, "-m", "doctest", "-o", "ELLIPSIS", folder.write("example.txt", body)
            )
            assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_rule_reference_is_current():
    generated = runpy.run_path(str(ROOT / "docs/generate_rules.py"))["page"]()
    assert (ROOT / "docs/rules.md").read_text() == generated, "run: python docs/generate_rules.py"


def test_ci_calls_the_test_command_of_the_readme():
    command = next(
        line for line in (ROOT / "README.md").read_text().splitlines() if "nox -s tests" in line
    )
    assert command in (ROOT / ".ci/run").read_text()


def test_each_test_that_holds_an_invariant_exists():
    named = re.findall(r"`(test_\w+)`", (ROOT / "docs/architecture.md").read_text())
    tests = "".join(path.read_text() for path in ROOT.glob("tests/test_*.py"))
    assert named and [name for name in named if f"def {name}(" not in tests] == []
