"""Sifts a run's report. A file that was named must hold a prompt, but in a folder most do not."""

import os
from pathlib import PurePath

import attrs

from mom_core import FileReport, Message, MomError, Report, Source
from mom_prompts.inputs import agent_in
from mom_prompts.model import Agent
from mom_prompts.recognition import is_test, may_hold_a_prompt
from mom_prompts.request import Request

# A walk leaves out hidden folders, but these are where coding agents keep their prompts.
_AGENT_FOLDERS = (
    ".claude/agents",
    ".claude/commands",
    ".claude/skills",
    ".agents/skills",
    ".cursor/rules",
    ".github/prompts",
)
_NOTHING_FOUND = "no prompt, tool or message was found"
_WHAT_IS_READ = "this command reads text, Markdown, JSON, YAML, Python, JavaScript and TypeScript"


def with_agent_folders(paths: list[str]) -> list[str]:
    inner = [os.path.join(path, folder) for path in paths for folder in _AGENT_FOLDERS]
    return [*paths, *(os.path.normpath(folder) for folder in inner if os.path.isdir(folder))]


def agent_of(file: FileReport) -> Agent:
    assert file.document
    return agent_in(file.document)


def sifted(
    report: Report, request: Request, *, allow_empty: bool, quiet: bool, must_read_all: bool
) -> Report:
    """The report without the files that hold no prompt, and with what was left unread."""
    files = [file for file in report.files if not agent_of(file).is_empty]
    paths_with_prompts = {file.path for file in files}

    def is_passed_over(path: str | None) -> bool:
        if path is None or path in paths_with_prompts or path.endswith(".toml"):
            return False
        return os.path.isfile(path) and request.found_as(path) is not None

    problems = [_for_this_command(problem) for problem in report.problems]
    broken = [problem for problem in problems if is_passed_over(problem.path)]
    problems = [problem for problem in problems if problem not in broken]
    doubts = [
        Message(problem.path, f"not checked: {problem.message}")
        for problem in broken
        if _may_matter(str(problem.path), request)
    ]
    notices = [notice for notice in report.notices if not is_passed_over(notice.path)]
    notices = [notice for notice in notices if not _is_about_an_agent_folder(notice, request)]

    for file in report.files:
        unread = _unread_parts(file)
        if file.path in paths_with_prompts:
            (problems if must_read_all else doubts).extend(unread)
        elif is_passed_over(file.path):
            doubts.extend(unread if _may_matter(file.path, request) else [])
        elif unread or not allow_empty:
            problems.extend(unread or [Message(file.path, f"{_NOTHING_FOUND} in this")])
    if not (files or problems or allow_empty):
        problems.append(Message(None, f"{_NOTHING_FOUND}, so nothing was checked"))

    seen = {file.path for file in report.files} | {problem.path for problem in broken}
    passed_over = seen - paths_with_prompts - {each.path for each in (*problems, *doubts)}
    if passed_over:
        count = f"{len(passed_over)} file{'' if len(passed_over) == 1 else 's'}"
        notices.append(Message(None, f"passed over {count} of tests or with no prompt"))
    return attrs.evolve(
        report,
        files=tuple(files),
        problems=tuple(problems),
        notices=(*doubts, *([] if quiet else notices)),
        doubts=tuple(doubts),
    )


def _unread_parts(file: FileReport) -> list[Message]:
    reasons = dict.fromkeys(agent_of(file).unread)
    return [Message(file.path, f"not all checked: {reason}") for reason in reasons]


def _may_matter(path: str, request: Request) -> bool:
    """Whether a file in a folder that could not be read looks as if it holds a prompt."""
    found_as = request.found_as(path)
    if found_as and is_test(found_as):
        return False
    try:
        text = Source.of(path).text()
    except MomError:
        text = ""
    return may_hold_a_prompt(PurePath(path), text)


def _is_about_an_agent_folder(notice: Message, request: Request) -> bool:
    """The user did not name these, so that an exclude covers one is no news."""
    path = notice.path
    return bool(path and path.endswith(_AGENT_FOLDERS) and request.found_as(path))


def _for_this_command(problem: Message) -> Message:
    """The core's readers may advise `--as`, which is a flag of `mom lint` alone."""
    cause, _, advice = problem.message.partition("; ")
    if "--as " not in advice:
        return problem
    return Message(problem.path, f"{cause}; {_WHAT_IS_READ}")
