import json
from typing import Annotated, Any

import attrs
import typer

import mom_core
from mom_cli.console.terminal import or_stdin, write


def preflight(
    text: Annotated[
        str | None, typer.Argument(help="The turn. With none, or -, standard input.")
    ] = None,
    context: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            help="JSON: required, bindings, forbidden, asked, max_questions, max_words.",
        ),
    ] = None,
    snippets: Annotated[
        bool, typer.Option("--snippets", help="Quote the text and the context in findings.")
    ] = False,
    preview: Annotated[
        bool, typer.Option("--preview", help="Show what each correction would put in.")
    ] = False,
    apply: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Make this correction, and check the result."),
    ] = None,
) -> None:
    """Give a program a yes or no on the turn that it is about to say.

    Prints JSON. Exits 0 for ALLOW and NOTICE, 1 for HOLD, 2 for ERROR and 3 for UNAVAILABLE.

    \b
    Example:
      mom preflight "When did you last use {tool}?" --context context.json
    """
    from mom_cli.render.json_parts import document

    try:
        if text is None or text == "-":
            text = _read_standard_input()
        turn_context = _read_json(context) if context else None
    except mom_core.MomError as error:
        verdict = mom_core.Preflight("ERROR", feedback=str(error))
    else:
        verdict = mom_core.preflight(
            text, turn_context, snippets=snippets, preview=preview, apply=apply or ()
        )
    write(document(**attrs.asdict(verdict)))
    raise typer.Exit(verdict.exit_code)


def _read_standard_input() -> str:
    [path] = or_stdin(None)
    return mom_core.Source.of(path).text().removesuffix("\n")


def _read_json(path: str) -> Any:
    try:
        return json.loads(mom_core.Source.of(path).text())
    except mom_core.MomError as error:
        raise mom_core.MomError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise mom_core.MomError(f"{path}: not valid JSON ({error})") from None
