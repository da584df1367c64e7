"""Every check. `nox` runs the usual ones, and `nox -s NAME` runs one."""

import re
from glob import glob
from pathlib import Path

import nox

nox.options.default_venv_backend = "uv"
nox.options.sessions = ["tests", "optional", "lint", "packaging"]
OPTIONAL = [
    f"tests/test_{name}.py"
    for name in ("judge", "llm_listener", "interview", "interview_engine", "prompts")
]


def install(session: nox.Session, *options: str) -> None:
    environment = {"UV_PROJECT_ENVIRONMENT": session.virtualenv.location}
    python = f"--python={session.virtualenv.location}"
    session.run_install(
        "uv", "sync", "--quiet", "--all-packages", python, *options, env=environment, external=True
    )


@nox.session
def tests(session: nox.Session) -> None:
    """All but what is optional."""
    install(session)
    session.run(
        "pytest", "-q", "-n", "auto", *(f"--ignore={each}" for each in OPTIONAL), *session.posargs
    )


@nox.session
def optional(session: nox.Session) -> None:
    """The judge, and the add-ons under plugins/."""
    install(session)
    session.run("pytest", "-q", "-n", "auto", *OPTIONAL, *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    install(session)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports", silent=True)


@nox.session(python=False)
def javascript(session: nox.Session) -> None:
    """Lint and type-check the page, with the npm that is on PATH. `-- --write` formats it."""
    tools = Path("tests/javascript").resolve()
    session.run("npm", "install", "--silent", "--no-package-lock", "--prefix", tools)
    programs = tools / "node_modules" / ".bin"
    session.run(programs / "tsc", "--project", tools)
    session.run(programs / "biome", "check", "--error-on-warnings", *session.posargs)


@nox.session
def packaging(session: nox.Session) -> None:
    """Build the wheels, and install them and a git URL outside the checkout."""
    install(session)
    session.run("pytest", "-q", "-n", "auto", "-m", "packaging")


@nox.session
def browser(session: nox.Session) -> None:
    """Test the pages in the Chromium, the Firefox and the geckodriver that are on PATH."""
    install(session)
    session.run("pytest", "-q", "-nauto", "--dist=loadgroup", "-m", "browser", *session.posargs)


@nox.session
def site(session: nox.Session) -> None:
    """Build the page that needs no install into site/. It needs npm."""
    install(session)
    session.run("python", "plugins/mom-site/build.py", "site")


@nox.session
def model(session: nox.Session) -> None:
    """Run the judge against a real model server. It skips if Ollama or the model cannot be had."""
    install(session)
    session.run("pytest", "-q", "-rs", "-m", "model")


@nox.session
def listen(session: nox.Session) -> None:
    """Download the listener's base model, and test the add-on with it."""
    install(session)
    session.run("pytest", "-q", "-m", "listen")


@nox.session
def train(session: nox.Session) -> None:
    """Train the listener again. plugins/mom-listen/README.md says what that needs."""
    install(session)
    session.install("torch==2.13.0", "onnx>=1.17")
    session.run("mom", "listen", "setup")
    script = "plugins/mom-listen/training/train.py"
    session.run("python", script, *session.posargs, env={"PYTHONPATH": "benchmarks"})


@nox.session
def fuzz(session: nox.Session) -> None:
    """Fuzz one parser. tests/fuzz.py has their names."""
    install(session)
    session.install("atheris")
    session.run("python", "tests/fuzz.py", *session.posargs)


@nox.session(python=["3.11", "3.12", "3.13", "3.14"])
def pythons(session: nox.Session) -> None:
    install(session)
    session.run("pytest", "-q", "-n", "auto", *session.posargs)


@nox.session(python="3.11")
def lowest(session: nox.Session) -> None:
    """Run the tests with the lowest version that each distribution declares for each dependency."""
    install(session)
    floors = []
    for path in [
        "pyproject.toml",
        *glob("src/*/pyproject.toml"),
        *glob("plugins/*/pyproject.toml"),
    ]:
        declared = nox.project.load_toml(path)
        declared.pop("build-system")
        declared.pop("dependency-groups", None)
        floors += [
            f"{name}=={floor}"
            for name, floor in re.findall(r"'((?!mom-)[\w-]+)>=([\d.]+)'", str(declared))
        ]
    session.install(*floors)
    session.run("pytest", "-q", "-n", "auto", *session.posargs)
