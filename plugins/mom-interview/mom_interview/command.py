"""Runs the subcommands of `mom interview`. Most load the state, take one step and save it."""

import json
import os
import sys
from argparse import Namespace
from functools import cache
from pathlib import Path

from mom_core import FileReport, Linter, MomError, locked, save_bytes
from mom_interview import engine, exports, loading, progress, session, surroundings, views
from mom_interview.arguments import PLAN_HELP, parse
from mom_interview.matching import tidied
from mom_interview.plan import ExportForm
from mom_interview.state import VERSION, State, load, save

_BEGINNING_COMMANDS = ("run", "start")
_PREFIX_BY_COMMAND = {"answer": "", "check": "/checked ", "override": "/override "}
"""These subcommands do what a person does by typing their text after the prefix."""
_SECONDS_TO_WAIT_FOR_THE_LOCK = 10
_MOST_CHARACTERS_SEARCHED_FOR_SIGNALS = 20_000


def run(arguments: list[str]) -> int:
    options = parse(arguments)
    if options.state == "":
        raise MomError("--state needs the name of a file")
    if options.command == "export":
        exported = _export(load(options.state), options.form, options.phase)
        print(views.safe(exported), end="")
        return 0
    if options.command in _BEGINNING_COMMANDS and not (options.plan or options.state):
        raise MomError(f"name a plan ({PLAN_HELP}), or resume with --state FILE")

    path = options.state or _default_state_path(options.plan)
    is_interactive = options.command == "run"
    # Another `run` holds the lock for its whole interview, so it is no use for this one to wait.
    wait = 0 if is_interactive else _SECONDS_TO_WAIT_FOR_THE_LOCK
    with locked(path, wait=wait):
        state = _next_state(options, path)
        if is_interactive:
            save(path, state)
            session.conduct(state, path, _find_signals)
        else:
            _save_and_show(state, path)
    return 0


def _save_and_show(state: State, path: str) -> None:
    """If the caller cannot be told, the step is taken back, so that trying it again is safe."""
    before = Path(path).read_bytes() if os.path.isfile(path) else None
    save(path, state)
    try:
        print(json.dumps(views.for_program(state)), flush=True)
    except OSError:
        if before is not None:
            save_bytes(path, before)
        raise


def _default_state_path(plan: str) -> str:
    """PLAN.interview.json, or PLAN-2.interview.json and so on if that interview is finished."""
    stem = Path(plan).stem
    path = f"{stem}.interview.json"
    number = 1
    while os.path.exists(path) and load(path).finished:
        number += 1
        path = f"{stem}-{number}.interview.json"
    return path


def _next_state(options: Namespace, path: str) -> State:
    if options.command in _BEGINNING_COMMANDS:
        # A file that holds anything is never overwritten: it is resumed, or it is refused.
        is_in_use = os.path.exists(path) and os.path.getsize(path) > 0
        if is_in_use or not options.plan:
            return _resume(path, options.plan)
        return _begin(options)
    state = load(path)
    if options.command == "add":
        return _with_additions(state, options.file)
    line = _PREFIX_BY_COMMAND[options.command] + options.text
    return engine.answer(state, line, _find_signals)


def _resume(path: str, requested_plan: str | None) -> State:
    state = load(path)
    is_another_plan = requested_plan is not None and requested_plan != state.source
    if state.finished or is_another_plan:
        adjective = "finished" if state.finished else "unfinished"
        raise MomError(
            f"{path} holds the {adjective} interview '{state.source}'; choose another --state"
        )
    _notify(
        f"resuming {path} as it was begun; for a new plan, task or intent, choose another --state"
    )
    return engine.resume(state)


def _begin(options: Namespace) -> State:
    loaded = loading.load(options.plan)
    if loaded.report:
        _warn_about_script(loaded.report)
    task = tidied(options.task)
    language = options.lang or surroundings.language_of(task, loaded.own_questions)
    state = State(
        version=VERSION,
        source=options.plan,
        plan=loaded.plan,
        task=task,
        intent=surroundings.intent_of(loaded.plan, options.intent, task),
        language=language,
    )
    state = engine.add(state, loaded.own_questions, approaches=[], source=options.plan)
    if options.add:
        state = _with_additions(state, options.add)
    return engine.start(state, surroundings.detected(state.plan, language))


def _with_additions(state: State, path: str) -> State:
    additions = loading.additions(path)
    return engine.add(state, additions.all_questions, additions.approaches, source=path)


def _warn_about_script(report: FileReport) -> None:
    for line in views.findings(report):
        print(line, file=sys.stderr)
    for doubt in report.script.doubts:
        _notify(doubt)


def _notify(message: str) -> None:
    print(f"notice: {views.safe(message)}", file=sys.stderr)


def _export(state: State, form: ExportForm, phase: str | None) -> str:
    """The text to print. The form "progress" is also added to .progress.md."""
    if form != "progress":
        return exports.BY_FORM[form](state)
    section = exports.progress(state, phase or state.plan.plan.title())
    if section:
        with locked(progress.PATH):
            progress.append(section)
    return section


def _find_signals(text: str) -> set[str]:
    signals = _linter().signals(text[:_MOST_CHARACTERS_SEARCHED_FOR_SIGNALS])
    return {signal.kind for signal in signals}


@cache
def _linter() -> Linter:
    """It is built on first use, because most plans have no probe that looks for a signal."""
    return Linter.from_config()
