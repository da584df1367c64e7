"""The notes file that a coding agent keeps: reading what it says, and adding a section to it."""

import re
from pathlib import Path

from msgspec import Struct

from mom_core import MomError, Source, save_text
from mom_interview.matching import bare

PATH = ".progress.md"
_HEADING = "## Interview Responses"

_CODE_BLOCK_OR_HEADING = re.compile(
    r"""
    # A code block is matched whole, so that a comment in it is not taken for a heading.
      ^ (?P<fence> ``` | ~~~ ) .*? ^ (?P=fence)
    | ^ (?P<heading> \#{1,2} [ ] [^\r\n]* )
    """,
    re.MULTILINE | re.DOTALL | re.VERBOSE,
)
_NOTED_ANSWER = re.compile(
    r"""
    ^ [-*] [ ]                  # A bullet, as in "- Outcome: Tidier".
    (?P<topic> [^:\r\n]+ )
    : [ ]*
    (?P<answer> \S [^\r\n]* )
    """,
    re.MULTILINE | re.VERBOSE,
)
_INTENT_LABEL = r"\b(?:intent|type)\W{1,9}"
"""Matches "Intent: " or "Type: ", with room for Markdown such as "**Intent:** "."""


class _Span(Struct):
    start: int
    end: int


def noted_intent(names: list[str]) -> str | None:
    """Finds a name in any case after "Intent:" or "Type:", or else in its own case anywhere."""
    notes = _read()
    # The name MID_SIZED may be written with a hyphen or a space.
    name_patterns = [re.escape(name).replace("_", "[_ -]") for name in names]
    any_name = rf"(?P<name>{'|'.join(name_patterns)})\b"
    match = re.search(_INTENT_LABEL + any_name, notes, re.IGNORECASE)
    if match is None:
        match = re.search(rf"\b{any_name}", notes)
    if match is None:
        return None
    written = re.sub("[ -]", "_", bare(match["name"]))
    return next((name for name in names if bare(name) == written), None)


def noted_answers() -> dict[str, str]:
    """The answers that earlier interviews left in the file, by the bare form of their topics."""
    notes = _read()
    span = _find_responses(notes)
    if span is None:
        return {}
    answers = {}
    for match in _NOTED_ANSWER.finditer(notes[span.start : span.end]):
        topic = match["topic"].strip("*")
        answers[bare(topic)] = match["answer"]
    return answers


def append(section: str) -> None:
    """Adds the section at the end of the interview responses, and changes nothing else."""
    notes = _read()
    newline = "\r\n" if "\r\n" in notes else "\n"
    responses = _find_responses(notes)
    if responses is None:
        section = f"{_HEADING}\n\n{section}"
    section = section.replace("\n", newline)

    earlier = _find_earlier_export(notes, section)
    if earlier:
        save_text(PATH, notes[: earlier.start] + section + notes[earlier.end :])
        return
    position = responses.end if responses else len(notes)
    before = _ending_in_a_blank_line(notes[:position], newline)
    after = notes[position:]
    if after:
        section += newline
    save_text(PATH, before + section + after)


def _read() -> str:
    """The text exactly as it is, with its own line ends, because it will be written back."""
    try:
        if not Path(PATH).exists():
            return ""
        return Source.of(PATH).data.decode()
    except MomError as error:
        raise MomError(f"{PATH}: {error}") from None
    except UnicodeDecodeError:
        raise MomError(f"{PATH}: not UTF-8; save it as that") from None


def _find_responses(notes: str) -> _Span | None:
    """From the heading of the responses to the next heading of the same rank or a higher one."""
    # A byte order mark would hide a heading on the first line. A newline in its place does not,
    # and it keeps every position the same.
    searchable = notes.replace("\N{BYTE ORDER MARK}", "\n", 1)
    start = None
    for match in _CODE_BLOCK_OR_HEADING.finditer(searchable):
        if not match["heading"]:
            continue
        if start is not None:
            return _Span(start, match.start())
        if match["heading"].strip() == _HEADING:
            start = match.start()
    if start is None:
        return None
    return _Span(start, len(notes))


def _find_earlier_export(notes: str, section: str) -> _Span | None:
    """Finds an export of the same interview, so that it is replaced and not written twice.

    Such an export is the section's first lines, at least two of them, with no other bullet after.
    """
    no_further_bullet = r"(?![-*] )"
    lines = section.splitlines(keepends=True)
    while len(lines) > 1:
        beginning = re.escape("".join(lines))
        if match := re.search(f"^{beginning}{no_further_bullet}", notes, re.MULTILINE):
            return _Span(match.start(), match.end())
        lines.pop()
    return None


def _ending_in_a_blank_line(text: str, newline: str) -> str:
    if not text or text.endswith(newline + newline):
        return text
    if text.endswith("\n"):
        return text + newline
    return text + newline + newline
