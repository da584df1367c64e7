import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import count, rendered, say, tell, write
from mom_cli.render.lint.entries import Entry, flagged
from mom_core import MomError, Run


def keep(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files or folders.")],
    every: Annotated[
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
    if every and not (reason and reason.strip()):
        raise MomError('--all needs a reason: add --reason "why these are kept"')
    if not every and not (sys.stdin and sys.stdin.isatty()):
        raise MomError(
            "mom keep asks about each finding, so it needs a terminal; or use --all --reason TEXT"
        )
    run = Run(flags.options_of(context))
    report = run.lint(paths)
    tell(report.problems, report.notices)
    findings = flagged(report, advice=False)
    if every:
        kept, files = (
            len(findings),
            run.keep([(each.path, each.finding or each.result) for each in findings], reason or ""),
        )
    else:
        kept, files = _walk_through(run, findings, reason)
    where = f" in {', '.join(map(str, files))}" if files else ""
    say(f"Kept {kept} of {count(len(findings), 'flagged question')}{where}.")
    raise typer.Exit(2 if report.problems else 0)


def _walk_through(run: Run, findings: list[Entry], reason: str | None) -> tuple[int, list[Path]]:
    """Each keep is saved at once, so leaving early loses nothing."""
    from mom_cli.render.lint.pretty import drawn

    kept, files, recorded = 0, dict[Path, None](), set()
    with suppress(EOFError, KeyboardInterrupt):
        for number, entry in enumerate(findings, 1):
            if (
                same := (entry.result.question or entry.path, entry.finding and entry.finding.rule)
            ) not in recorded:
                write(rendered(drawn(entry)))
                answer = _ask(
                    f"[{number}/{len(findings)}] Keep it? y(es), n(o), q(uit) [n]: ",
                    ("y", "n", "q", ""),
                )
                if answer == "q":
                    break
                if answer != "y":
                    continue
                why = ""
                while not why:
                    why = input(f"Why? [{reason}]: " if reason else "Why? ").strip() or reason or ""
                files |= dict.fromkeys(
                    run.keep([(entry.path, entry.finding or entry.result)], reason := why)
                )
                recorded.add(same)
                write("\n")
            kept += 1
    return kept, list(files)


def _ask(prompt: str, choices: tuple[str, ...]) -> str:
    while (answer := input(prompt).strip().lower()[:1]) not in choices:
        pass
    return answer
