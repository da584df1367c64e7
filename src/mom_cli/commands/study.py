"""`mom study`: search the calls, and keep what you decide about them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mom_cli.console.progress import ProgressBar
from mom_cli.console.terminal import say, tell, write
from mom_core import MomError

if TYPE_CHECKING:
    from mom_core import StudyFolder

app = typer.Typer(
    rich_markup_mode=None,
    no_args_is_help=True,
    help="Search the calls in this folder, and keep what you decide about them.",
)

_Format = Annotated[Literal["pretty", "json"], typer.Option("--format", help="How to report.")]
_Names = list[str] | None
_NewName = Annotated[
    str | None, typer.Option("--rename", metavar="NAME", help="Another's name merges the two.")
]
_Remove = Annotated[bool, typer.Option("--remove", help="Remove it, and untie its quotes.")]


def _name_option(flag: str, help_text: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(flag, metavar="NAME", help=help_text)
    return option


@contextmanager
def _study() -> Iterator["StudyFolder"]:
    """The study of the working directory. A command that works starts one, if there is none."""
    from mom_core import StudyFolder

    with ProgressBar() as progress:
        study = StudyFolder(progress=progress)
        is_new = not study.is_started
        yield study
    if is_new:
        study.start()
        say("Started a study here, in mom-study.toml.")
    tell((), study.unread)


@app.command()
def find(
    words: Annotated[list[str] | None, typer.Argument(metavar="WORDS")] = None,
    like: Annotated[
        str | None, typer.Option(metavar="THEME", help="Find more like this theme's quotes.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, help="How many to show.")] = 20,
    output_format: _Format = "pretty",
) -> None:
    """Find the interviewees' sentences that fit some words best."""
    from mom_cli.render import study as render

    query = " ".join(words or ()).strip()
    if bool(query) == bool(like):
        raise MomError("give either some words to find, or --like THEME")
    with _study() as study:
        quotes = study.find_like(like) if like else study.find(query)
    write(render.found(quotes, limit, output_format))


@app.command()
def show(
    file: Annotated[str, typer.Argument(metavar="FILE")], output_format: _Format = "pretty"
) -> None:
    """List every sentence of a call, with its id and its kind."""
    from mom_cli.render import study as render

    with _study() as study:
        text = render.call(study.summary(), file, output_format)
    write(text)


@app.command()
def mark(
    ids: Annotated[list[str], typer.Argument(metavar="ID", help="From `find` or `mom review`.")],
    kind: Annotated[
        str | None,
        typer.Option(
            metavar="KIND",
            help="problem, fact, practice, objection, commitment, request, compliment or fluff. "
            "`none` rejects the signal.",
        ),
    ] = None,
    theme: Annotated[_Names, _name_option("--theme", "File it under this theme.")] = None,
    supports: Annotated[_Names, _name_option("--supports", "It supports this assumption.")] = None,
    contradicts: Annotated[_Names, _name_option("--contradicts", "It contradicts it.")] = None,
    reject: Annotated[
        _Names, _name_option("--reject", "Turn down this suggested theme or assumption.")
    ] = None,
    problem: Annotated[
        bool | None,
        typer.Option("--problem/--no-problem", help="Whether it also names a problem of theirs."),
    ] = None,
    speaker: Annotated[
        Literal["interviewer", "interviewee"] | None, typer.Option(help="Who says it.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back the marks that you name, or all of them.")
    ] = False,
) -> None:
    """Say what a sentence is. A new name makes that theme or assumption."""
    from mom_core import Marking

    markings = [
        Marking(
            sentence,
            kind=kind,
            problem=problem,
            speaker=speaker,
            themes=theme or (),
            supports=supports or (),
            contradicts=contradicts or (),
            rejects=reject or (),
        )
        for sentence in ids
    ]
    with _study() as study:
        names_a_topic = bool(theme or supports or contradicts) and not undo
        known = _topics(study) if names_a_topic else []
        sentences = study.unmark(*markings) if undo else study.mark(*markings)
        new = [topic for topic in _topics(study) if topic not in known] if names_a_topic else []
    for sentence in sentences:
        say(f"{'Unmarked' if undo else 'Marked'}: {sentence}")
    # A misspelt name would otherwise split a count in two without a word.
    for topic, name in new:
        say(f"Started a new {topic}: {name}")


def _topics(study: "StudyFolder") -> list[tuple[str, str]]:
    summary = study.summary()
    themes = [("theme", theme.name) for theme in summary.themes]
    return [*themes, *(("assumption", assumed.name) for assumed in summary.assumptions)]


@app.command()
def call(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    part: Annotated[int | None, typer.Option(help="Which one, in a file of several.")] = None,
    person: Annotated[
        str | None, _name_option("--person", "Calls with the same person count once.")
    ] = None,
    interviewer: Annotated[_Names, _name_option("--interviewer", "It may be repeated.")] = None,
    verdict: Annotated[
        Literal["no", "doubt", "polite", "committed", "not-pitched"] | None,
        typer.Option(help="How they took the idea."),
    ] = None,
    leave_out: Annotated[
        bool | None, typer.Option("--leave-out/--put-back", help="Whether it counts.")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take all of these back.")] = False,
) -> None:
    """Say what a whole call is. With no flag, have a file that was left out reviewed."""
    with _study() as study:
        if undo:
            study.mark_call(file, part, person="", interviewers=(), verdict="", left_out=False)
        else:
            study.mark_call(
                file,
                part,
                person=person,
                interviewers=interviewer,
                verdict=verdict,
                left_out=leave_out,
            )
    say(f"{'Unmarked' if undo else 'Marked'}: {file}")


@app.command()
def theme(name: str, new_name: _NewName = None, remove: _Remove = False) -> None:
    """Start, rename, merge or remove a theme."""
    _change_topic("theme", name, new_name, remove)


@app.command()
def assumption(name: str, new_name: _NewName = None, remove: _Remove = False) -> None:
    """Write down, reword or remove an assumption."""
    _change_topic("assumption", name, new_name, remove)


def _change_topic(
    topic: Literal["theme", "assumption"], name: str, new_name: str | None, remove: bool
) -> None:
    if remove and new_name is not None:
        raise MomError("give either --rename or --remove")
    with _study() as study:
        if remove:
            study.remove(topic, name)
        elif new_name is not None:
            study.rename(topic, name, new_name)
        else:
            study.add(topic, name)
    say(f"{'Removed' if remove else 'Saved'} the {topic}: {new_name or name}")


@app.command()
def takeaway(text: str) -> None:
    """Write what you conclude. It leads every report."""
    with _study() as study:
        study.set_takeaway(text)
    say("Saved the takeaway.")


@app.command()
def guide(file: Annotated[str, typer.Argument(metavar="FILE")]) -> None:
    """Use this guide's questions and assumptions in every review of the study."""
    with _study() as study:
        study.set_guide(file)
    say("Saved the guide.")


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A write-up, such as a brief.")],
    output_format: _Format = "pretty",
) -> None:
    """Look for each quotation of a write-up in the calls. It exits 1 unless all are found."""
    from mom_cli.render import study as render

    with _study() as study:
        quotations = study.check(file)
    write(render.checked(quotations, output_format))
    raise typer.Exit(0 if all(quoted.status == "found" for quoted in quotations) else 1)
