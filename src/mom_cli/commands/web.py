from typing import Annotated

import typer


def web(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="A guide, and the folder of calls."),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8377,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address, and open no browser.")
    ] = False,
) -> None:
    """Fix a script and review calls in your browser. Nothing leaves this computer.

    \b
    Examples:
      mom web
      mom web guide.docx calls/
    """
    from mom_cli.web.server import serve

    serve(paths or [], port, browse=not no_open)
