"""`mom listen setup` and `mom listen status`. Setting up is all that touches the network."""

import argparse
import logging
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from mom_core import MomError
from mom_listen import base, memory

_MEGABYTE = 1_000_000


def run(arguments: list[str]) -> int:
    flags = _parser().parse_args(arguments)
    return _set_up(flags.source) if flags.action == "setup" else _status()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mom listen",
        description="The model that `mom review` uses to hear problems and objections.",
    )
    actions = parser.add_subparsers(dest="action", required=True)
    setup = actions.add_parser("setup", help="download it, once")
    setup.add_argument(
        "--from",
        dest="source",
        type=Path,
        metavar="FOLDER",
        help=f"copy {_names(base.FILES)} from this folder, and download nothing",
    )
    actions.add_parser("status", help="say whether it is ready; exit 1 if not")
    return parser


def _set_up(source: Path | None) -> int:
    wanted = base.missing_or_damaged()
    if wanted and source:
        print(f"Copying {_names(wanted)} from {source} to {base.folder()}.", flush=True)
    elif wanted:
        from huggingface_hub.constants import ENDPOINT

        megabytes = max(round(sum(file.size for file in wanted) / _MEGABYTE), 1)
        print(
            f"Downloading {megabytes} MB of {base.REPOSITORY} (Apache License 2.0) "
            f"from {ENDPOINT} to {base.folder()}. None of your text is sent.",
            flush=True,
        )
    for file in wanted:
        base.install(file, partial(_copy, source) if source else _download)
    print("The model is ready. `mom review` uses it from now on, on this machine alone.")
    return 0


def _copy(source: Path, file: base.File, to: Path) -> None:
    if not (source / file.name).is_file():
        raise MomError(f"{source} has no {file.name}; get it from {base.REPOSITORY}")
    shutil.copyfile(source / file.name, to / file.name)


def _download(file: base.File, to: Path) -> None:
    from huggingface_hub import hf_hub_download

    # The library warns of each retry, and advises a token that this model does not need.
    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
    try:
        hf_hub_download(
            base.REPOSITORY, file.name, revision=base.REVISION, local_dir=to, token=False
        )
    except Exception as error:  # Which errors it raises depends on its HTTP client.
        cause = getattr(error, "strerror", None) or type(error.__cause__ or error).__name__
        raise MomError(
            f"cannot download {file.name} ({cause}); check the network and run this again, "
            "or use --from FOLDER"
        ) from None


def _status() -> int:
    why_not = base.why_not_ready()
    damaged = base.missing_or_damaged()
    if why_not or damaged:
        why_not = why_not or f"{_names(damaged)} is damaged; run `mom listen setup` again"
        print(f"Not ready: {why_not}.")
        return 1
    print(f"Ready: {base.REPOSITORY} at {base.REVISION[:7]}, with mom's change.")
    print(f"Its files are in {base.folder()}.")
    print(f"Its scores for calls, with no text, are in {memory.folder()}. You can delete those.")
    return 0


def _names(files: Sequence[base.File]) -> str:
    return " and ".join(file.name for file in files)
