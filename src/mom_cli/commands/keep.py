import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import EXIT_ERROR, count, rendered, say, tell, write
from mom_cli.render.lint.entries import Entry, flagged
from mom_core import Finding, LintResult, MomError, Run


def keep(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files or folders.")],
    keep_all: Annotated[
        bool, typer.Option("--all", help="Keep every finding, as a baseline. Needs --reason.")
    ] = False,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Why they are kept.")] = None,
    select: flags.Select = None,
    ignore: flags.Ignore = None,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    as_format: flags.AsFormat = None,
    interviewer: flags.Interviewers = None,
    include: flags.Include = None,
    exclude: flags.Exclude = None,
    config: flags.Config = None,
) -> None:
    """Go through the findings, and record in mom-keep.toml those that you keep.

    \b
    Examples:
      mom keep guide.docx
      mom keep guides/ --all --reason "Written before we used mom"
    """
    if keep_all and not (reason and reason.strip()):
        raise MomError('--all needs a reason: add --reason "why these are kept"')
    if not keep_all and not (sys.stdin and sys.stdin.isatty()):
        raise MomError(
            "mom keep asks about each finding, so it needs a terminal; or use --all --reason TEXT"
        )
    run = Run(flags.options_of(context))
    report = run.lint(paths)
    tell(report.problems, report.notices)
    entries = flagged(report, advice=False)
    if keep_all:
        files = run.keep(map(_to_record, entries), reason or "")
        kept = _Kept(len(entries), files)
    else:
        kept = _walk_through(run, entries, reason or "")
    where = f" in {', '.join(map(str, kept.files))}" if kept.files else ""
    say(f"Kept {kept.total} of {count(len(entries), 'flagged question')}{where}.")
    raise typer.Exit(EXIT_ERROR if report.problems else 0)


class _Kept(NamedTuple):
    total: int
    files: list[Path]
    """The mom-keep.toml files that were written."""


class _Subject(NamedTuple):
    """What one keep covers. A question that comes twice is asked about only once."""

    question_or_path: str
    check: str | None

    @classmethod
    def of(cls, entry: Entry) -> "_Subject":
        check = entry.finding.rule if entry.finding else None
        return cls(entry.result.question or entry.path, check)


def _to_record(entry: Entry) -> tuple[str, LintResult | Finding]:
    return entry.path, entry.finding or entry.result


def _walk_through(run: Run, entries: list[Entry], reason: str) -> _Kept:
    """Asks about each entry. Each keep is saved at once, so leaving early loses nothing."""
    from mom_cli.render.lint.pretty import drawn

    total = 0
    files: list[Path] = []
    recorded: set[_Subject] = set()
    with suppress(EOFError, KeyboardInterrupt):
        for number, entry in enumerate(entries, 1):
            subject = _Subject.of(entry)
            if subject in recorded:
                total += 1
                continue
            write(rendered(drawn(entry)))
            answer = _ask_whether_to_keep(number, len(entries))
            if answer == "q":
                break
            if answer == "y":
                reason = _ask_why(default=reason)
                files += run.keep([_to_record(entry)], reason)
                recorded.add(subject)
                write("\n")
                total += 1
    return _Kept(total, list(dict.fromkeys(files)))


def _ask_whether_to_keep(number: int, total: int) -> str:
    """Returns "y", "n" or "q"."""
    while True:
        typed = input(f"[{number}/{total}] Keep it? y(es), n(o), q(uit) [n]: ")
        answer = typed.strip().lower()[:1] or "n"
        if answer in ("y", "n", "q"):
            return answer


def _ask_why(default: str) -> str:
    prompt = f"Why? [{default}]: " if default else "Why? "
    while True:
        reason = input(prompt).strip() or default
        if reason:
            return reason
