"""The notes file that a coding agent keeps: reading what it says, and adding one section to it."""

import re
from pathlib import Path

from mom_core import MomError, Source, save_text
from mom_interview.phrases import bare

PATH = ".progress.md"
_HEADING = "## Interview Responses"
_PARTS = re.compile(r"^(```|~~~).*?^\1|^(#{1,2} [^\r\n]*)", re.MULTILINE | re.DOTALL)


def _read() -> str:
    """As it is, line ends and all, because it is written back."""
    try:
        return Source.of(PATH).data.decode() if Path(PATH).exists() else ""
    except (MomError, UnicodeDecodeError) as error:
        raise MomError(
            f"{PATH}: {error if isinstance(error, MomError) else 'not UTF-8; save it as that'}"
        ) from None


def _section(text: str) -> tuple[int, int] | None:
    """From our heading to the next one of its rank. A `#` inside a code fence is no heading."""
    headings = [found for found in _PARTS.finditer(text.replace("\ufeff", "\n", 1)) if found[2]]
    for found, end in zip(
        headings, [*(each.start() for each in headings[1:]), len(text)], strict=False
    ):
        if found[2].strip() == _HEADING:
            return found.start(), end
    return None


def intent_in(names: list[str]) -> str | None:
    """A name on an `Intent:` or `Type:` line, or else in capitals anywhere."""
    text, pattern = _read(), "|".join(re.escape(name).replace("_", "[_ -]") for name in names)
    found = re.search(rf"(?i)\b(?:intent|type)\W{{1,9}}({pattern})\b", text) or re.search(
        rf"\b({pattern})\b", text
    )
    return next(
        (name for name in names if found and bare(name) == re.sub("[ -]", "_", bare(found[1]))),
        None,
    )


def answers_in() -> dict[str, str]:
    text = _read()
    lines = re.findall(
        r"^[-*] ([^:\r\n]+): *(\S[^\r\n]*)", text[slice(*_section(text) or (0, 0))], re.MULTILINE
    )
    return {bare(topic.strip("*")): answer for topic, answer in lines}


def append(section: str) -> None:
    text = _read()
    newline = "\r\n" if "\r\n" in text else "\n"
    place = _section(text)
    addition = (section if place else f"{_HEADING}\n\n{section}").replace("\n", newline)
    lines = addition.splitlines(keepends=True)
    for length in range(len(lines), 1, -1):
        # An earlier export of the same interview grows, and is not written twice.
        if earlier := re.search(rf"(?m)^{re.escape(''.join(lines[:length]))}(?![-*] )", text):
            save_text(PATH, text[: earlier.start()] + addition + text[earlier.end() :])
            return
    before, after = (text[: place[1]], text[place[1] :]) if place else (text, "")
    gap = newline * (
        0 if not before or before.endswith(newline * 2) else 1 if before.endswith("\n") else 2
    )
    save_text(PATH, before + gap + addition + newline * bool(after) + after)
