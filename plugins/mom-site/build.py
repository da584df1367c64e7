"""Builds the page that needs no install: python plugins/mom-site/build.py FOLDER

It needs uv and npm on PATH. Everything but index.html and the service worker goes in a folder that
is named after its contents, so a visitor never gets parts of two releases.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

from mom_cli.web.page_files import page_files

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
PYODIDE = HERE / "node_modules" / "pyodide"
SERVICE_WORKER = "offline.js"

_OF_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_OWN_DISTRIBUTIONS = (ROOT, ROOT / "src/mom_core", ROOT / "src/mom_rules_builtin")
_NOT_FOR_A_BROWSER = ("bin", "*.so", "*.pyd", "*.pyi", "__pycache__", "static", "mom_cli-*")
# These name the computer that built the site.
_RECORDS_OF_THE_INSTALL = ("RECORD", "direct_url.json", "uv_*.json", ".lock")
_POLICY = (
    "default-src 'none'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self' blob:",
    "connect-src 'self'",
    "style-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
)


def build(site: Path) -> None:
    if site.exists() and any(site.iterdir()) and not (site / SERVICE_WORKER).exists():
        raise SystemExit(f"{site} holds something else; choose an empty folder")
    _run("npm", "install", "--silent", "--no-package-lock", "--prefix", HERE)
    with tempfile.TemporaryDirectory() as scratch:
        release = Path(scratch, "release")
        packages = Path(scratch, "packages")
        _copy_the_page(release)
        _install(packages)
        (release / "licences.txt").write_text(_licences(packages), encoding="utf-8")
        _pack(packages, release / "packages.zip")
        _copy_pyodide(release / "pyodide", Path(scratch, "stdlib"))
        for earlier_release in site.glob("*/licences.txt"):
            shutil.rmtree(earlier_release.parent)
        _publish(release, site)
    megabytes = sum(file.stat().st_size for file in _files_in(site)) / 1e6
    print(f"Built {site}: {megabytes:.1f} MB.")


def _run(*command: object) -> None:
    program = shutil.which(str(command[0])) or sys.exit(f"{command[0]} is not on PATH")
    subprocess.run([program, *map(str, command[1:])], check=True)


def _files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("*") if file.is_file())


def _copy_the_page(release: Path) -> None:
    own = {name: HERE / "page" / name for name in ("python.js", "worker.js")}
    for address, file in (page_files() | own).items():
        (release / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, release / address)


def _install(packages: Path) -> None:
    install = ("uv", "pip", "install", "--quiet", "--no-deps", "--python", sys.executable)
    _run(*install, "--target", packages, "--requirements", HERE / "requirements.txt")
    _run(*install, "--target", packages, "--no-sources", "--no-cache", *_OWN_DISTRIBUTIONS)
    shutil.copy(HERE / "in_browser.py", packages)
    for pattern in (*_NOT_FOR_A_BROWSER, *_RECORDS_OF_THE_INSTALL):
        for path in list(packages.rglob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def _licences(packages: Path) -> str:
    version = json.loads((PYODIDE / "package.json").read_text(encoding="utf-8"))["version"]
    texts = {
        "mom": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        f"Pyodide {version}": (
            "It is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n"
            "Its source, with the licences of Emscripten and of the libraries that are compiled "
            "into it, is at https://github.com/pyodide/pyodide\n"
        ),
        "Python": Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text(encoding="utf-8"),
    }
    for record in sorted(packages.glob("*.dist-info")):
        if record.name.startswith("mom_"):
            continue
        files = [file for file in _files_in(record) if file.name.upper().startswith("LICEN")]
        if not files:
            raise SystemExit(f"{record.stem} comes with no licence")
        texts[record.stem] = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return "\n".join(f"{name}\n{'=' * len(name)}\n\n{text}\n" for name, text in texts.items())


def _pack(folder: Path, archive_path: Path) -> None:
    """Zips a folder of Python as bytecode. Its files get no dates, so a build can be repeated."""
    _run("node", HERE / "page" / "compile.js", folder)
    with zipfile.ZipFile(archive_path, "w") as archive:
        for file in _files_in(folder):
            if not (file.suffix == ".py" and file.with_suffix(".pyc").exists()):
                entry = zipfile.ZipInfo(file.relative_to(folder).as_posix())
                archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)


def _copy_pyodide(folder: Path, scratch: Path) -> None:
    folder.mkdir()
    for name in _OF_PYODIDE:
        shutil.copyfile(PYODIDE / name, folder / name)
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", scratch)
    _pack(scratch, folder / "python_stdlib.zip")


def _publish(release: Path, site: Path) -> None:
    page = (release / "index.html").read_text(encoding="utf-8")
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in _files_in(release)))
    name = digest.hexdigest()[:12]
    (release / "index.html").unlink()
    shutil.copytree(release, site / name)

    for address in ("page.css", "web.css", "main.js"):
        page = page.replace(f'"{address}"', f'"{name}/{address}"')
    policy = f'<meta http-equiv="Content-Security-Policy" content="{"; ".join(_POLICY)}">'
    page = page.replace("<title>", f"{policy}\n<title>")
    licences = f'<p class="soft" id="licences"><a href="{name}/licences.txt">Licences</a></p>'
    page = page.replace("</main>", f"</main>\n{licences}")
    (site / "index.html").write_text(page, encoding="utf-8")

    addresses = [file.relative_to(site).as_posix() for file in _files_in(site / name)]
    worker = (HERE / "page" / SERVICE_WORKER).read_text(encoding="utf-8")
    worker = worker.replace('"the release"', json.dumps(name))
    worker = worker.replace('["its files"]', json.dumps(addresses))
    (site / SERVICE_WORKER).write_text(worker, encoding="utf-8")


if __name__ == "__main__":
    build(Path(sys.argv[1] if len(sys.argv) > 1 else "site"))
