"""Tells a prompt from the other text in a project: its documents, its labels and its tests."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

_ADDRESS = r"""
    (?: You (?:[ ]are|['’]re|[ ]will[ ]be) [ ]
        # "You are not signed in" is for a person, so a role or a task must follow.
        (?: (?:now[ ])? (?:an?|the|my|our)\b
          | \W{0,2} [A-Z{]
          | (?:conduct|act|play|help|interview)ing\b
        )
      | Your [ ] (?:\w+[ ])? (?:task|job|role|objective) [ ] is
      | Act [ ] as [ ]
    )
"""
_OPENS_WITH_AN_ADDRESS = re.compile(
    # Headings, tags and placeholders may come first.
    rf"\s* (?: (?: \#.* | <\w+> | \$?\{{[^\n{{}}]*\}} ) \s* ){{0,4}}+ {_ADDRESS}",
    re.VERBOSE,
)
_ADDRESS_ON_A_LINE = re.compile(rf"^ [ \t*-]* {_ADDRESS}", re.MULTILINE | re.VERBOSE)
_PROMPT_HEADING = re.compile(
    r"^[ \t]*(?:#+ |<|\[)(?:your )?(?:role|identity|persona|personality|system prompt)\b",
    re.IGNORECASE | re.MULTILINE,
)
_DIRECTION = re.compile(
    r"""
    (?: ^ [ \t]* (?: [-*] [ ] | \d+[.)] [ ] )? | (?<= [.!] [ ] ) )
    (?: Always | Never | Do[ ]not | Don't | Keep | Ask | Reply | Respond | Answer | Remember
      | Summari[sz]e | Analy[sz]e | Classify | Extract | Conduct | Interview | Probe | Return
      | You (?![ ](?:are|can|have|may|need)\b)
    ) [ ]
    """,
    re.MULTILINE | re.VERBOSE,
)
_MANY_DIRECTIONS = 3
_FENCED_CODE = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
_OPENING_CHARACTERS = 1000

_PROMPT_WORD = re.compile(r"prompt|system|instruction|persona(?!l)|template|backstory", re.I)
_MARKUP_OR_QUERY = re.compile(
    r"\s*(?:<(?i:!doctype|html|div|svg|p|table)\b|(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER)\s)"
)
_FEWEST_SPACES_IN_A_PROMPT = 3
_FEWEST_SPACES_ON_A_PAGE = 20

CODING_AGENT_FILES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
_AGENT_FILE = re.compile(
    r"(?:SKILL|AGENTS?|CLAUDE|GEMINI|copilot-instructions)\.md|.*\.(?:prompty?|mdc)"
)
_PROMPT_FILE = re.compile(r"prompt|(?:^|[_.-])(?:system|instructions|persona|interviewer)\.", re.I)
_PROMPT_FOLDER = re.compile(r"(?:.*[_-])?prompts?|\.claude|personas", re.IGNORECASE)
_AGENT_FOLDER = re.compile(r"(?:agent|bot|assistant)s?", re.IGNORECASE)
_PROJECT_FILE = re.compile(
    r"(?:readme|changelog|changes|contributing|licen[cs]e|notice|code_of_conduct)\b.*"
    r"|(?:requirements|constraints)(?:[_-](?:dev|test|prod|docs))?\.txt|robots\.txt",
    re.IGNORECASE,
)
_TEST_FOLDERS = {"test", "tests", "__tests__", "__mocks__", "fixtures", "testdata", "e2e"}
_TEST_FILE = re.compile(r"test_.*\.py|.*_test\.py|conftest\.py|.*\.(?:test|spec)\.[cm]?[jt]sx?")
_MARKS_OF_AN_AGENT = re.compile(
    r"system_?(?:prompt|instruction)|input_?schema|function_?declarations|function_tool|@\w+\.tool\b"
    r"|[\"']role[\"']\s*:\s*[\"']system|[\"']tools[\"']\s*:\s*\[|\bYou are an? ",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class _TextFile:
    path: PurePath
    text: str

    @property
    def opening(self) -> str:
        """A document may show a prompt as code, and is not one for that."""
        return _FENCED_CODE.sub("", self.text[: 20 * _OPENING_CHARACTERS])[:_OPENING_CHARACTERS]

    def is_in(self, folder: re.Pattern[str]) -> bool:
        return any(folder.fullmatch(name) for name in self.path.parent.parts[-3:])


_CUES: dict[str, tuple[int, Callable[[_TextFile], object]]] = {
    "an agent reads this name": (4, lambda file: _AGENT_FILE.fullmatch(file.path.name)),
    "opens by addressing a model": (4, lambda file: opens_like_a_prompt(file.text)),
    "addresses a model early": (3, lambda file: _ADDRESS_ON_A_LINE.search(file.opening)),
    "opens with a direction": (2, lambda file: _DIRECTION.match(file.text.lstrip())),
    "is in an agent's folder": (1, lambda file: file.is_in(_AGENT_FOLDER)),
    "has a prompt's heading": (2, lambda file: _PROMPT_HEADING.search(file.opening)),
    "is named as a prompt": (2, lambda file: _PROMPT_FILE.search(file.path.name)),
    "is in a folder of prompts": (3, lambda file: file.is_in(_PROMPT_FOLDER)),
    "is plain text": (1, lambda file: file.path.suffix != ".md"),
    "every project has one": (-6, lambda file: _PROJECT_FILE.fullmatch(file.path.name)),
}
_ENOUGH_IN_A_FOLDER = 3
# Naming a file says that it is a prompt, so it takes evidence to the contrary to refuse it.
_ENOUGH_WHEN_NAMED = -2


def is_prompt_file(path: PurePath, text: str, *, is_named: bool) -> bool:
    file = _TextFile(path, text)
    score = sum(weight for weight, holds in _CUES.values() if holds(file))
    return score >= (_ENOUGH_WHEN_NAMED if is_named else _ENOUGH_IN_A_FOLDER)


def opens_like_a_prompt(text: str) -> bool:
    return bool(_OPENS_WITH_AN_ADDRESS.match(text))


def names_a_prompt(name: str) -> bool:
    return bool(_PROMPT_WORD.search(name))


def builds_a_prompt(function_name: str) -> bool:
    """Functions on templates and systems are mostly about something else."""
    return "prompt" in function_name.lower() or "instruction" in function_name.lower()


def is_prompt_string(text: str, *, is_named_as_one: bool) -> bool:
    """Whether a string in code or data is a prompt."""
    if text.count(" ") < _FEWEST_SPACES_IN_A_PROMPT or _MARKUP_OR_QUERY.match(text):
        return False
    if is_named_as_one or opens_like_a_prompt(text):
        return True
    if len(_DIRECTION.findall(text)) >= _MANY_DIRECTIONS:
        return True
    opening = text[:_OPENING_CHARACTERS]
    return bool(_ADDRESS_ON_A_LINE.search(opening) or _PROMPT_HEADING.search(opening))


def is_too_slight_for_a_page(text: str, name: str) -> bool:
    """A web page's own labels have such names as `prompt` and `instructions`, and are short."""
    is_for_a_model = "system" in name.lower() or opens_like_a_prompt(text) or _DIRECTION.match(text)
    return not is_for_a_model and text.count(" ") < _FEWEST_SPACES_ON_A_PAGE


def is_test(path: PurePath) -> bool:
    """Tests hold faulty prompts and tools on purpose."""
    return bool(_TEST_FILE.fullmatch(path.name) or _TEST_FOLDERS.intersection(path.parent.parts))


def may_hold_a_prompt(path: PurePath, text: str) -> bool:
    """For a file that cannot be parsed, so that only its name and its words can tell."""
    is_named_as_one = _PROMPT_FILE.search(path.name) or _AGENT_FILE.fullmatch(path.name)
    return bool(is_named_as_one or _MARKS_OF_AN_AGENT.search(text))
