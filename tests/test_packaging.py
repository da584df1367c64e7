"""Real builds and installs, outside the checkout."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from support import ROOT

pytestmark = pytest.mark.packaging


def succeed(folder, *command, **options):
    done = folder.run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(folder):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = folder.path / "clone"
    listed = subprocess.check_output(["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    succeed(
        folder, "sh", "-c", "git init -q && git add . && git -c user.name=t -c user.email=t@t commit -qm t", cwd=copy
    )
    return copy


def test_the_wheels_install_and_the_core_stands_alone(folder, clone):
    succeed(folder, "uv", "build", "--all-packages", "--out-dir", folder.path / "dist", cwd=clone)
    wheels = {wheel.name.split("-")[0]: wheel for wheel in (folder.path / "dist").glob("*.whl")}
    for name in ("mom_cli", "mom_core", "mom_rules_builtin"):
        with zipfile.ZipFile(wheels[name]) as wheel:
            assert f"{name}/py.typed" in wheel.namelist()
            assert b"file://" not in wheel.read(next(each for each in wheel.namelist() if each.endswith("METADATA")))
    succeed(folder, "uv", "venv", "--python", sys.executable, "env")
    succeed(folder, "uv", "pip", "install", "-p", "env", wheels["mom_core"], wheels["mom_rules_builtin"])
    code = "import mom_core, importlib.util as u\n"
    code += "print(mom_core.lint_question('Will you?').is_clean, u.find_spec('typer'))"
    assert succeed(folder, "env/bin/python", "-c", code) == "False None\n"
    succeed(folder, "uv", "pip", "install", "-p", "env", *wheels.values())
    assert "commitment-fishing" in folder.run("env/bin/mom", "lint", clone / "examples/script.txt").stdout


def test_pip_installs_from_a_git_url_and_then_an_extra_pack(folder, clone):
    succeed(folder, sys.executable, "-m", "venv", "env")
    succeed(folder, "env/bin/pip", "install", f"git+{clone.as_uri()}")
    assert "commitment-fishing" in folder.run("env/bin/mom", "lint", clone / "examples/script.txt").stdout
    question = "What was the pain point last week?"
    assert "jargon-startup" not in folder.run("env/bin/mom", "lint", stdin=question).stdout
    succeed(folder, "env/bin/pip", "install", clone / "examples/mom-pack-jargon")
    assert "jargon-startup" in folder.run("env/bin/mom", "lint", stdin=question).stdout
    code = f"import mom_core; print(mom_core.lint_question({question!r}))"
    assert "jargon-startup" in succeed(folder, "env/bin/python", "-c", code)


def test_the_first_command_of_the_readme_works_in_a_fresh_clone(folder, clone):
    command = next(line for line in (ROOT / "README.md").read_text().splitlines() if "examples/script.txt" in line)
    done = folder.run("sh", "-c", command, cwd=clone)
    assert (done.returncode, "commitment-fishing" in done.stdout) == (1, True), done.stderr
