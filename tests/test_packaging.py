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


def _with_host(path):
    """pip 23.2 rejects a named requirement whose URL has no host."""
    return path.as_uri().replace("file:///", "file://localhost/")


@pytest.fixture
def clone(folder):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    copy = folder.path / "clone"
    listed = subprocess.check_output(
        ["git", "ls-files", "-coz", "--exclude-standard"], cwd=ROOT, text=True
    )
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    succeed(
        folder,
        "sh",
        "-c",
        "git init -q && git add . && git -c user.name=t -c user.email=t@t commit -qm t",
        cwd=copy,
    )
    return copy


def test_the_wheels_install_and_the_core_stands_alone(folder, clone):
    succeed(folder, "uv", "build", "--all-packages", "--out-dir", folder.path / "dist", cwd=clone)
    wheels = {wheel.name.split("-")[0]: wheel for wheel in (folder.path / "dist").glob("*.whl")}
    for name in ("mom_cli", "mom_core", "mom_rules_builtin"):
        with zipfile.ZipFile(wheels[name]) as wheel:
            assert f"{name}/py.typed" in wheel.namelist()
            assert b"file://" not in wheel.read(
                next(each for each in wheel.namelist() if each.endswith("METADATA"))
            )
    succeed(folder, "uv", "venv", "--python", sys.executable, "env")
    succeed(
        folder, "uv", "pip", "install", "-p", "env", wheels["mom_core"], wheels["mom_rules_builtin"]
    )
    code = "import mom_core, importlib.util as u\n"
    code += "print(mom_core.lint_question('Will you?').is_clean, u.find_spec('typer'))"
    assert succeed(folder, "env/bin/python", "-c", code) == "False None\n"
    succeed(folder, "uv", "pip", "install", "-p", "env", *wheels.values())
    assert (
        "commitment-fishing"
        in folder.run("env/bin/mom", "lint", clone / "examples/script.txt").stdout
    )


def test_pip_installs_from_a_git_url_and_then_an_extra_pack(folder, clone):
    succeed(folder, sys.executable, "-m", "venv", "env")
    succeed(folder, "env/bin/pip", "install", f"mom-cli[listen] @ git+{_with_host(clone)}")
    assert "mom listen setup" in folder.run("env/bin/mom", "listen", "status").stdout
    assert (
        "commitment-fishing"
        in folder.run("env/bin/mom", "lint", clone / "examples/script.txt").stdout
    )
    question = "What was the pain point last week?"
    assert "jargon-startup" not in folder.run("env/bin/mom", "lint", stdin=question).stdout
    succeed(folder, "env/bin/pip", "install", clone / "examples/mom-pack-jargon")
    assert "jargon-startup" in folder.run("env/bin/mom", "lint", stdin=question).stdout
    code = f"import mom_core; print(mom_core.lint_question({question!r}))"
    assert "jargon-startup" in succeed(folder, "env/bin/python", "-c", code)
    assert "Conduct an interview" not in succeed(folder, "env/bin/mom", "--help")
    succeed(folder, "env/bin/pip", "install", clone / "plugins/mom-interview")
    assert '"asking"' in succeed(
        folder, "env/bin/mom", "interview", "start", "project", "--state", "s.json"
    )
    succeed(folder, "env/bin/mom", "packs", "new", "acme")
    succeed(folder, "env/bin/pip", "install", "-e", "./mom-pack-acme")
    assert (
        "acme-synergy" in folder.run("env/bin/mom", "lint", stdin="Where was the synergy?").stdout
    )


def test_the_first_command_of_the_readme_works_in_a_fresh_clone(folder, clone):
    command = next(
        line
        for line in (ROOT / "README.md").read_text().splitlines()
        if "examples/script.txt" in line
    )
    done = folder.run("sh", "-c", command, cwd=clone)
    assert (done.returncode, "commitment-fishing" in done.stdout) == (1, True), done.stderr


def test_a_team_adopts_mom(folder, clone):
    """From an empty repository to a commit that the hook refuses and then accepts."""
    team = folder.path / "team"
    team.mkdir()
    here = {"cwd": team, "env": {"PRE_COMMIT_HOME": str(folder.path / "hooks")}}
    commit = ["sh", "-c", "git add . && git -c user.name=t -c user.email=t@t commit -m guide"]
    revision = succeed(folder, "git", "rev-parse", "HEAD", cwd=clone).strip()
    folder.write(
        "team/.pre-commit-config.yaml",
        f"repos: [{{repo: '{clone}', rev: '{revision}', hooks: [id: mom]}}]",
    )
    folder.write("team/README.md", "Would you use this?")
    for command in (["git", "init"], ["mom", "init"], ["pre-commit", "install"]):
        succeed(folder, *command, **here)
    guide = (
        team / "interview-guide.md"
    ).read_text() + "8. Will you take it with food?\n9. Will you renew?\n"
    folder.write("team/interview-guide.md", guide)
    refused = folder.run(*commit, **here)
    assert (refused.returncode, "commitment-fishing" in refused.stderr) == (1, True), refused.stderr

    folder.write(
        "team/interview-guide.md",
        guide.replace("renew?", "renew? <!-- mom: keep, contract wording -->"),
    )
    folder.write(
        "team/.sprint/linter-overrides/medical.toml",
        "default = true\n[[override]]\nrules = ['future-tense']\npattern = 'will you take'\n"
        "severity = 'kept'\nreason = 'Dosing.'",
    )
    succeed(
        folder, "mom", "keep", "interview-guide.md", "--all", "--reason", "concept test", **here
    )
    assert "Will you" not in (team / "mom-keep.toml").read_text()
    succeed(folder, *commit, **here)
    assert "Passed" in succeed(
        folder, "pre-commit", "try-repo", clone, "mom", "--all-files", **here
    )
