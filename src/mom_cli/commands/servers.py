from importlib.util import find_spec
from typing import Annotated

import typer

from mom_core import MomError


def lsp(
    # Editors pass these two. The server ends with its input, so it has no need to watch a process.
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,
    client: Annotated[str, typer.Option("--clientProcessId", hidden=True)] = "",
) -> None:
    """Run a language server for your editor, on standard input and output."""
    from mom_cli.lsp.server import serve

    raise typer.Exit(serve())


def mcp(
    roots: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[ROOT]...", help="The folders that it may read. The default is this one."
        ),
    ] = None,
    write: Annotated[
        bool, typer.Option("--write", help="Let the assistant store suggestions in a study.")
    ] = False,
) -> None:
    """Run an MCP server for an AI assistant, on standard input and output."""
    if not find_spec("mcp"):
        # This names the SDK and not the extra, because the extra would ask an index for mom-cli.
        command = f"{_install_command()} 'mcp>=2.4'"
        raise MomError(f"this needs the extra 'mcp' of mom-cli; install it with: {command}")
    from mom_cli.mcp.server import server_for

    server_for(roots or ["."], may_write=write).run()


def _install_command() -> str:
    """How to install a package beside mom. An environment that uv made has no pip."""
    import shlex
    import sys

    python = shlex.quote(sys.executable)
    if find_spec("pip"):
        return f"{python} -m pip install"
    return f"uv pip install --python {python}"
