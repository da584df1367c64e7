import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.terminal import count, rendered, say, tell, write
from mom_core import LintResult, MomError, Question, Run

_Finding = tuple[str, Question, LintResult]


def keep(
    context: typer.Context,
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Files or folders.")],
    every: Annotated[bool, typer.Option("--all", help="Keep every finding, as a baseline. Needs --reason.")] = False,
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
        raise MomError("mom keep asks about each finding, so it needs a terminal; or use --all --reason TEXT")
    run = Run(flags.options_of(context))
    report = run.lint(paths)
    tell(report.problems, report.notices)
    findings = [(file.path, *pair) for file in report.files for pair in file if pair[1].violations]
    if every:
        kept, files = len(findings), run.keep([(path, result) for path, _, result in findings], reason or "")
    else:
        kept, files = _walk_through(run, findings, reason)
    where = f" in {', '.join(map(str, files))}" if files else ""
    say(f"Kept {kept} of {count(len(findings), 'flagged question')}{where}.")
    raise typer.Exit(2 if report.problems else 0)


def _walk_through(run: Run, findings: list[_Finding], reason: str | None) -> tuple[int, list[Path]]:
    """Each keep is saved at once, so leaving early loses nothing."""
    from mom_cli.reporters.pretty import entry

    kept, files, recorded = 0, dict[Path, None](), set()
    with suppress(EOFError, KeyboardInterrupt):
        for number, (path, question, result) in enumerate(findings, 1):
            if question.text not in recorded:
                write(rendered(entry(path, question, result)))
                answer = _ask(f"[{number}/{len(findings)}] Keep it? y(es), n(o), q(uit) [n]: ", ("y", "n", "q", ""))
                if answer == "q":
                    break
                if answer != "y":
                    continue
                why = ""
                while not why:
                    why = input(f"Why? [{reason}]: " if reason else "Why? ").strip() or reason or ""
                files |= dict.fromkeys(run.keep([(path, result)], reason := why))
                recorded.add(question.text)
                write("\n")
            kept += 1
    return kept, list(files)


def _ask(prompt: str, choices: tuple[str, ...]) -> str:
    while (answer := input(prompt).strip().lower()[:1]) not in choices:
        pass
    return answer
