"""Build glue for mom-cli: a checkout depends on its siblings by URL, a release by pin."""

import os
import subprocess
from pathlib import Path
from typing import Any

from hatchling import build
from hatchling.build import *  # noqa: F403 (re-export the PEP 517 hooks)
from hatchling.metadata.plugin.interface import MetadataHookInterface

SIBLINGS = {
    "mom-core[documents,judge]": "src/mom_core",
    "mom-rules-builtin": "src/mom_rules_builtin",
}
LISTENER = {"mom-listen": "plugins/mom-listen"}


def build_sdist(sdist_directory: str, config_settings: dict[str, Any] | None = None) -> str:
    os.environ["MOM_BUILDING_SDIST"] = "1"
    return build.build_sdist(sdist_directory, config_settings)


class Siblings(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        root = Path(self.root)
        siblings = _requirements(SIBLINGS, root, metadata["version"])
        metadata["dependencies"] = [*siblings, *self.config["requires"]]
        listener = _requirements(LISTENER, root, metadata["version"])
        metadata["optional-dependencies"] = {**self.config["extras"], "listen": listener}


def _requirements(paths: dict[str, str], root: Path, version: str) -> list[str]:
    if "MOM_BUILDING_SDIST" in os.environ or (root / "PKG-INFO").exists():
        return [f"{name}=={version}" for name in paths]
    origin = _origin_of_pip_clone(root)
    if origin:
        return [f"{name} @ {origin}#subdirectory={path}" for name, path in paths.items()]
    return [f"{name} @ {(root / path).as_uri()}" for name, path in paths.items()]


def _origin_of_pip_clone(root: Path) -> str | None:
    """pip deletes its clone but may cache the wheel, so name the origin instead."""
    prefixes = ("pip-req-build-", "pip-install-", "pip-wheel-")
    if not (any(p.startswith(prefixes) for p in root.parts[-2:]) and (root / ".git").exists()):
        return None

    def git(*args: str) -> str:
        return subprocess.check_output(["git", *args], cwd=root, text=True).strip()

    # pip 23.2 rejects a dependency URL without a host.
    origin = git("config", "remote.origin.url").replace("file:///", "file://localhost/")
    return f"git+{origin}@{git('rev-parse', 'HEAD')}" if "://" in origin else None
