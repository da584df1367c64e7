"""Flags that several commands share."""

from collections.abc import Iterable
from typing import Annotated, Any

import attrs
import typer

from mom_core import Options

# These flags are named in the singular, and their fields of `Options` in the plural.
_FIELD_OF_FLAG = {"pack": "packs", "no_pack": "no_packs", "interviewer": "interviewers"}
_COMMA_SEPARATED_FIELDS = ("packs", "no_packs", "select", "ignore")


def _repeatable(flag: str, metavar: str, help_text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        flag, metavar=metavar, help=help_text, show_default=False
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
About = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT", help='What the interviewee does, such as "plan the rota", for suggestions.'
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
    """The flags that were given, as the options of a run.

    A command need only declare a flag for it to take effect, which is why commands have
    parameters that they never use.
    """
    known_fields = attrs.fields_dict(Options)
    fields: dict[str, Any] = {}
    for flag, value in context.params.items():
        field = _FIELD_OF_FLAG.get(flag, flag)
        if not value or field not in known_fields:
            continue
        fields[field] = _split_at_commas(value) if field in _COMMA_SEPARATED_FIELDS else value
    return Options(**fields)


def _split_at_commas(values: Iterable[str]) -> list[str]:
    parts = [part.strip() for part in ",".join(values).split(",")]
    return [part for part in parts if part]
