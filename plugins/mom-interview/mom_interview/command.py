"""The subcommands of `mom interview`."""

import argparse
import json
import os
import sys
from functools import cache
from itertools import count
from pathlib import Path

from mom_core import Linter, MomError, locked
from mom_interview import engine, exports, loading, progress, session, surroundings, views
from mom_interview.phrases import LANGUAGES
from mom_interview.state import VERSION, State, load, save

_EXAMPLES = """examples:
  mom interview run guide.docx
  mom interview run project --task "a script that renames photos"
  mom interview start requirements --state s.json --intent feature
  mom interview answer --state s.json "Only for admins"
  mom interview export --state s.json --as summary"""
_PLAN = "project, brainstorm, requirements, a plan's YAML file, or any script that mom lint reads"
_FORMS = ("prompt", "progress", "answers", "summary", "transcript", "json")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mom interview",
        description="Conduct an interview from a plan.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = parser.add_subparsers(dest="command", required=True)
    summaries = {
        "run": "ask at the terminal, or resume",
        "start": "begin, and print the first question as JSON",
        "answer": "answer, and print the next question as JSON",
        "add": "add questions or approaches of your own",
        "check": "report something that you verified in the codebase",
        "override": "end the interview now, with a reason",
        "export": "write out the answers",
    }
    each = {
        name: commands.add_parser(name, help=text, description=text)
        for name, text in summaries.items()
    }
    for name, command in each.items():
        command.add_argument(
            "--state", metavar="FILE", required=name != "run", help="where the interview is saved"
        )
    for name in ("run", "start"):
        each[name].add_argument(
            "plan", metavar="PLAN", nargs="?" if name == "run" else None, help=_PLAN
        )
        each[name].add_argument(
            "--task", default="", help="what the work is; its words suggest defaults"
        )
        each[name].add_argument(
            "--intent", help="the size or kind of the work, where the plan has several"
        )
        each[name].add_argument(
            "--lang", choices=LANGUAGES, help="the default is Korean if the task is, else English"
        )
        each[name].add_argument("--add", metavar="FILE", help="questions or approaches of your own")
    for name in ("answer", "check", "override"):
        each[name].add_argument("text", metavar="TEXT")
    each["add"].add_argument("file", metavar="FILE", help="YAML or JSON; - for standard input")
    each["export"].add_argument("--as", dest="form", choices=_FORMS, required=True)
    each["export"].add_argument("--phase", help="for progress, the PHASE in '### PHASE Interview'")
    return parser


def run(arguments: list[str]) -> int:
    if arguments[:1] == ["answer"] and "--" not in arguments:
        # An answer such as "-20%" is no flag.
        texts = [
            each
            for each in arguments
            if each.startswith("-") and not each.startswith(("--state", "--help")) and each != "-h"
        ]
        arguments = [
            *(each for each in arguments if each not in texts),
            *(["--", *texts] if texts else []),
        ]
    given = _parser().parse_args(arguments or ["--help"])
    if given.command == "export":
        print(views.safe(_export(load(given.state), given.form, given.phase)), end="")
        return 0
    if given.command in ("run", "start") and not (given.plan or given.state):
        raise MomError(f"name a plan ({_PLAN}), or resume with --state FILE")
    path = given.state or _free_name(Path(given.plan).stem)
    # A run at the terminal holds the lock until it ends, so there is no point in waiting long.
    with locked(path, wait=0 if given.command == "run" else 10):
        state = _changed(given, path)
        save(path, state)
        if given.command == "run":
            session.conduct(state, path, _hear)
        else:
            print(json.dumps(views.for_program(state)))
    return 0


def _changed(given: argparse.Namespace, path: str) -> State:
    if given.command in ("run", "start"):
        return _begin(given, path)
    if given.command == "add":
        return _with(load(path), given.file)
    prefix = {"answer": "", "check": "/checked ", "override": "/override "}[given.command]
    return engine.answer(load(path), prefix + given.text, _hear)


@cache
def _linter() -> Linter:
    return Linter.from_config()


def _hear(text: str) -> set[str]:
    return {signal.kind for signal in _linter().signals(text[:20_000])}


def _with(state: State, path: str) -> State:
    more = loading.additions(path)
    return engine.add(state, more.all_questions, more.approaches, path)


def _begin(given: argparse.Namespace, path: str) -> State:
    """A new interview, or the unfinished one in the state file. A state file is never overwritten."""
    if not given.plan or (os.path.exists(path) and os.path.getsize(path)):
        state = load(path)
        if state.finished or given.plan not in (None, state.source):
            raise MomError(
                f"{path} holds the {'finished' if state.finished else 'unfinished'} interview '{state.source}'; "
                "choose another --state"
            )
        print(
            f"notice: resuming {views.safe(path)} as it was begun; for a new plan, task or intent, choose another "
            "--state",
            file=sys.stderr,
        )
        return engine.resume(state)
    plan, questions, script = loading.load(given.plan)
    for line in views.findings(script) if script else ():
        print(line, file=sys.stderr)
    for doubt in script.script.doubts if script else ():
        print(f"notice: {views.safe(doubt)}", file=sys.stderr)
    task = " ".join(given.task.encode(errors="replace").decode().split())
    language = given.lang or surroundings.language_of(task, questions)
    intent = surroundings.intent_of(plan, given.intent, task)
    state = State(
        version=VERSION, source=given.plan, plan=plan, task=task, intent=intent, language=language
    )
    state = engine.add(state, questions, [], given.plan)
    state = _with(state, given.add) if given.add else state
    return engine.start(state, surroundings.detected(state.plan, language))


def _free_name(stem: str) -> str:
    names = (f"{stem}{f'-{number}' * (number > 1)}.interview.json" for number in count(1))
    return next(name for name in names if not os.path.exists(name) or not load(name).finished)


def _export(state: State, form: str, phase: str | None) -> str:
    if form != "progress":
        text: str = getattr(exports, form)(state)
        return text
    if section := exports.progress(state, phase or state.plan.plan.title()):
        with locked(progress.PATH):
            progress.append(section)
    return section
