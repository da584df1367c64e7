"""The walk passes over exactly what git would."""

import subprocess
import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from mom_core import Run
from support import LINTER

FILES = [
    f"{folder}{name}"
    for folder in ("", "a/", "b/", "a/a/", "a/b/", "b/a/b/")
    for name in ("x.txt", "y.md")
]
PARTS = st.sampled_from(
    ["a", "b", "*", "**", "x.txt", "*.txt", "?.md", "[ab]", "[!a]", "x.*", "*.[a-Z]", "[z-a]"]
)
PATTERNS = st.builds(
    "{}{}{}{}".format,
    st.sampled_from(["", "", "!"]),
    st.sampled_from(["", "", "/"]),
    st.lists(PARTS, min_size=1, max_size=3).map("/".join),
    st.sampled_from(["", "", "/", " "]),
)


@settings(max_examples=150)
@given(st.lists(PATTERNS, max_size=4), st.lists(PATTERNS, max_size=2))
@example(["a/**", "!a/x.txt"], [])
@example(["*", "!*/", "!*.txt"], [])
@example(["*.[a-Z]", "[a"], [])
def test_the_walk_agrees_with_git(outer, inner):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        for file in FILES:
            (root / file).parent.mkdir(parents=True, exist_ok=True)
            (root / file).write_text("Who paid?")
        (root / ".gitignore").write_text("\n".join(outer))
        (root / "a/.gitignore").write_text("\n".join(inner))
        subprocess.run(["git", "init", "-q", "--template="], cwd=root, check=True)
        ignored = subprocess.run(
            ["git", "check-ignore", *FILES], cwd=root, capture_output=True, text=True
        ).stdout
        walked = {
            Path(each.path).resolve().relative_to(root.resolve()).as_posix()
            for each in Run(linter=LINTER).read(root)
        }
        assert walked == set(FILES) - set(ignored.split())
