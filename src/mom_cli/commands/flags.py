"""Flags that several commands share."""

from typing import Annotated

import typer


def _repeatable(flag: str, metavar: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar=metavar, help=text, show_default=False)
    return option


Packs = Annotated[list[str] | None, _repeatable("--pack", "NAME", "Turn on an opt-in pack.")]
NoPacks = Annotated[list[str] | None, _repeatable("--no-pack", "NAME", "Turn off a pack.")]
Select = Annotated[list[str] | None, _repeatable("--select", "RULES", "Use only these rules, categories or globs.")]
Ignore = Annotated[list[str] | None, _repeatable("--ignore", "RULES", "Leave out these rules, categories or globs.")]
Include = Annotated[
    list[str] | None, _repeatable("--include", "GLOB", "In folders, also read these, such as '*.yaml'.")
]
Exclude = Annotated[list[str] | None, _repeatable("--exclude", "GLOB", "In folders, pass over these.")]
Interviewers = Annotated[
    list[str] | None, _repeatable("--interviewer", "NAME", "Who the interviewer is in a transcript.")
]
AsFormat = Annotated[
    str | None,
    typer.Option("--as", metavar="FORMAT", help="Read as this format. 'lines' judges every line, with no guessing."),
]
Paths = Annotated[
    list[str] | None, typer.Argument(metavar="PATH", help="Files or folders. With none, or -, standard input.")
]


def names(values: list[str] | None) -> list[str]:
    """A flag can be repeated, or given several names with commas."""
    return [name.strip() for value in values or () for name in value.split(",") if name.strip()]
