import os
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["page_support"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")

# A developer's own settings must not reach the product under test.
for name in list(os.environ):
    if name.startswith(("MAS_LLM_", "MOM_")) or name in (
        "NO_COLOR",
        "FORCE_COLOR",
        "COLUMNS",
        "PYTHONDONTWRITEBYTECODE",
    ):
        del os.environ[name]
# Nor may the model that they have set up, or what it has remembered.
_NO_DATA = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = _NO_DATA.name
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
# A shell starts a background job with Ctrl-C ignored, and each command would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Folder:
    """An empty project in which the real command runs."""

    def __init__(self, path):
        self.path = path / "project"
        self.site = path / "site"
        self.path.mkdir()
        self.site.mkdir()
        self.env = {
            **os.environ,
            "PYTHONPATH": str(self.site),
            "XDG_CACHE_HOME": str(path / "cache"),
        }

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content
            if isinstance(content, bytes)
            else textwrap.dedent(content).lstrip("\n").encode()
        )
        return file

    def run(self, *command, stdin="", env=None, cwd="."):
        done = subprocess.run(
            [str(part) for part in command],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            cwd=self.path / cwd,
            env={**self.env, **(env or {})},
            timeout=600,
        )
        done.stdout, done.stderr = (
            done.stdout.decode(errors="replace"),
            done.stderr.decode(errors="replace"),
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert "failed unexpectedly" not in done.stderr, done.stderr
        return done

    def mom(self, *arguments, **options):
        return self.run("mom", *arguments, **options)

    def python(self, code, **options):
        return self.run(sys.executable, "-c", textwrap.dedent(code), **options)

    def plugin(self, distribution, code):
        """Lay out a distribution as pip does, on this project's path."""
        module = distribution.replace("-", "_")
        (self.site / f"{module}.py").write_text("from mom_core import *\n" + textwrap.dedent(code))
        info = self.site / f"{module}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {distribution}\nVersion: 1.0\n"
        )
        (info / "entry_points.txt").write_text(f"[mom]\n{module} = {module}\n")


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = (
        shutil.which("chromium")
        or shutil.which("chromium-browser")
        or pytest.fail("Chromium is not on PATH")
    )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
