"""How a rewording or a keep is written into each format, where that can be done safely."""

import re

from lsprotocol import types

from mom_cli.lsp.positions import Page
from mom_core import Position, Range

PLACEHOLDER_REASON = "say why here"

_MARKDOWN = (".md", ".markdown")
_PLAIN_TEXT = (".txt", ".text", ".prompt")
_YAML = (".yaml", ".yml")
_JSON = (".json", ".jsonl")
_WITH_HASH_COMMENTS = (*_YAML, ".py")

# In data or code, one of these could end a string, or start a comment or a key.
_NEEDS_ESCAPING = re.compile(r"""["'\\#]|: """)
# This is a YAML line up to its value, with no bracket to make that value part of a list or a map.
_OPENS_YAML_BLOCK_VALUE = re.compile(r"[^\[{]*[-:] +")
_OPENS_JSON_STRING_AFTER_KEY = re.compile(r'":\s*"$')


def replacement(
    page: Page, sentence: Range, *, old: str, new: str, question_start: Position
) -> types.TextEdit | None:
    """None if markup would be lost with the old words, or if the new would break the file."""
    holds_markup = page.words_in(sentence) != old.split()
    if holds_markup or _needs_escaping(page, new) or _needs_quotes(page, new, question_start):
        return None
    return types.TextEdit(page.range(sentence), new)


def _needs_escaping(page: Page, text: str) -> bool:
    is_prose = page.suffix in _MARKDOWN or page.suffix in _PLAIN_TEXT
    return not is_prose and bool(_NEEDS_ESCAPING.search(text))


def _needs_quotes(page: Page, text: str, value_start: Position) -> bool:
    """Whether a comma in the text would split the value in two."""
    before = page.before(value_start)
    is_quoted = before.endswith(('"', "'"))
    if is_quoted or "," not in text:
        return False
    if page.suffix in _YAML:
        return not _OPENS_YAML_BLOCK_VALUE.fullmatch(before)
    return page.suffix == ".csv"


def keep(page: Page, question: Range, rules: str) -> types.TextEdit | None:
    """Puts a keep after the question. None in a format that has no place for one."""
    directive = f"keep {rules}, {PLACEHOLDER_REASON}"
    line = page.line(question.end.line)
    if page.suffix in _MARKDOWN:
        column = _end_of_line_or_cell(line, question.end.column)
        text = f" <!-- mom: {directive} -->"
    elif page.suffix in _PLAIN_TEXT:
        column = _end_of_line_or_cell(line, question.end.column)
        text = f" [mom: {directive}]"
    elif page.suffix in _WITH_HASH_COMMENTS:
        column = len(line) + 1
        text = f"  # mom: {directive}"
    elif page.suffix in _JSON and _OPENS_JSON_STRING_AFTER_KEY.search(page.before(question.start)):
        # JSON has no comments, so the keep is one more key, after the closing quotation mark.
        column = question.end.column + 1
        text = f', "mom": "{directive}"'
    else:
        return None
    position = Position(question.end.line, column)
    return types.TextEdit(page.range(Range(position, position)), text)


def _end_of_line_or_cell(line: str, column: int) -> int:
    """The column after the line's text. In a table, it is the end of the cell at `column`."""
    is_table_row = line.lstrip().startswith("|")
    next_bar = line.find("|", column - 1)
    if is_table_row and next_bar >= 0:
        return next_bar + 1
    return len(line.rstrip()) + 1
