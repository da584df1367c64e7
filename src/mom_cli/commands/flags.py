"""Flags that several commands share."""

from typing import Annotated

import attrs
import typer

from mom_core import Options

_FIELDS = {"pack": "packs", "no_pack": "no_packs", "interviewer": "interviewers"}


def _repeatable(flag: str, metavar: str, text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        flag, metavar=metavar, help=text, show_default=False
    )
    return option


Packs = Annotated[list[str] | None, _repeatable("--pack", "NAME", "Turn on an opt-in pack.")]
NoPacks = Annotated[list[str] | None, _repeatable("--no-pack", "NAME", "Turn off a pack.")]
Select = Annotated[
    list[str] | None, _repeatable("--select", "RULES", "Use only these rules, categories or globs.")
]
Ignore = Annotated[
    list[str] | None,
    _repeatable("--ignore", "RULES", "Leave out these rules, categories or globs."),
]
Include = Annotated[
    list[str] | None,
    _repeatable("--include", "GLOB", "In folders, also read these, such as '*.yaml'."),
]
Exclude = Annotated[
    list[str] | None, _repeatable("--exclude", "GLOB", "In folders, pass over these.")
]
Interviewers = Annotated[
    list[str] | None,
    _repeatable("--interviewer", "NAME", "Who the interviewer is in a transcript."),
]
AsFormat = Annotated[
    str | None,
    typer.Option(
        "--as",
        metavar="FORMAT",
        help="Read as this format. 'lines' judges every line, with no guessing.",
    ),
]
Config = Annotated[
    str | None, typer.Option(metavar="FILE", help="Use this configuration, not the nearest one.")
]
OutputFile = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write the report to this file."),
]
Isolated = Annotated[
    bool, typer.Option("--isolated", help="Read no configuration, local packs or mom-keep.toml.")
]
Paths = Annotated[
    list[str] | None,
    typer.Argument(metavar="PATH", help="Files or folders. With none, or -, standard input."),
]


def options_of(context: typer.Context) -> Options:
    """The flags that a command declares and that a run understands."""
    given = {_FIELDS.get(name, name): value for name, value in context.params.items() if value}
    for name in given.keys() & {"packs", "no_packs", "select", "ignore"}:
        given[name] = [
            part.strip() for value in given[name] for part in value.split(",") if part.strip()
        ]
    return Options(
        **{name: value for name, value in given.items() if name in attrs.fields_dict(Options)}
    )
