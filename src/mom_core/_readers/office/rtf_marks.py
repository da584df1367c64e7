"""Writes the formatting of Rich Text into its source as marks, which outlast the markup.

A mark is a character that no real text uses, so striprtf passes it on as it would a letter.
"""

import re

from mom_core._base.errors import MomError

# The formatting at any point is a set of these bits, so that it fits into one mark.
PLAIN = 0
BOLD = 1 << 0
_STRUCK = 1 << 1
_INVISIBLE = 1 << 2
DELETED = 1 << 3
IN_TABLE = 1 << 4
HEADING = 1 << 5
ITALIC = 1 << 6
UNSEEN = _STRUCK | _INVISIBLE | DELETED
_ALL_BITS = BOLD | ITALIC | UNSEEN | IN_TABLE | HEADING

_PLAIN_MARK = 0x10FF00
"""The code of a formatting mark is this private-use code plus the bits."""

CELL_END = "\ufdd0"
ROW_END = "\ufdd1"
BOX_START = "\ufdd2"
BOX_END = "\ufdd3"
OBJECT = "\ufdd4"
ANY_MARK = f"[{chr(_PLAIN_MARK)}-{chr(_PLAIN_MARK + _ALL_BITS)}{CELL_END}-{OBJECT}]"
"""A regular expression for one mark."""

# These tables go by control word, such as the `b` of `\b`.
_SWITCHES = {
    "b": BOLD,
    "i": ITALIC,
    "strike": _STRUCK,
    "striked": _STRUCK,
    "v": _INVISIBLE,
    "deleted": DELETED,
}
_TABLE_MARKS = {"cell": CELL_END, "nestcell": CELL_END, "row": ROW_END}
_TEXT_BOXES = ("shptxt", "dptxbxtext")
_BODY_TEXT_LEVEL = "9"

_TOKEN = re.compile(
    r"""
      \\ (?P<word>[a-zA-Z]+) (?P<argument>-?\d*) [ ]?   # a control word
    | \\ .                                              # an escaped character
    | [{}]                                              # the start or the end of a group
    """,
    re.DOTALL | re.VERBOSE,
)


def formatting_of(mark: str) -> int:
    return ord(mark) - _PLAIN_MARK


def marked(rtf: str) -> tuple[str, str]:
    """The source with marks, up to the brace that closes its first one, and what is after that."""
    marker = _Marker()
    pieces = []
    position = 0
    for token in _TOKEN.finditer(rtf):
        pieces.append(rtf[position : token.start()])
        pieces.append(marker.rewritten(token))
        if marker.is_finished:
            return "".join(pieces), rtf[token.end() :]
        position = token.end()
    raise MomError("this Rich Text file is cut short; save it again")


class _Marker:
    def __init__(self) -> None:
        self.is_finished = False
        self._formatting = PLAIN
        # For each group that is open, this is the formatting that comes back when it closes.
        self._outer_formatting: list[int] = []
        # For each text box that is open, this is how many groups were open at its start.
        self._box_depths: list[int] = []
        # striprtf drops an object with any mark inside it, so its mark waits here
        # for the next paragraph break in the document's own group.
        self._waiting_marks = ""

    def rewritten(self, token: re.Match[str]) -> str:
        """What takes the place of a token. A mark follows it if it changes the formatting."""
        before = self._formatting
        text = token[0]
        if text == "{":
            self._outer_formatting.append(before)
        elif text == "}":
            if self._box_depths and self._box_depths[-1] == len(self._outer_formatting):
                self._box_depths.pop()
                text = BOX_END + text
            self._formatting = self._outer_formatting.pop()
            if not self._outer_formatting:
                self.is_finished = True
                return self._take_waiting_marks() + text
        elif word := token["word"]:
            self._formatting = _formatting_after(before, word, token["argument"])
            text = self._rewritten_word(word, text)
        if self._formatting != before:
            text += chr(_PLAIN_MARK + self._formatting)
        return text

    def _rewritten_word(self, word: str, text: str) -> str:
        if word in _TABLE_MARKS:
            return _TABLE_MARKS[word]
        if word in ("par", "pard") and len(self._outer_formatting) == 1:
            return self._take_waiting_marks() + text
        if word == "fldinst":
            # Without the space, striprtf adds the address of a link to its text.
            return text + " "
        if word in _TEXT_BOXES:
            self._box_depths.append(len(self._outer_formatting))
            return BOX_START
        if word == "objdata":
            self._waiting_marks += OBJECT
        return text

    def _take_waiting_marks(self) -> str:
        marks = self._waiting_marks
        self._waiting_marks = ""
        return marks


def _formatting_after(formatting: int, word: str, argument: str) -> int:
    match word:
        case "plain":  # It resets the formatting of characters.
            return formatting & ~(BOLD | ITALIC | UNSEEN)
        case "pard":  # It resets the formatting of the paragraph.
            return formatting & ~(IN_TABLE | HEADING)
        case "intbl":
            return formatting | IN_TABLE
        case "outlinelevel" if argument != _BODY_TEXT_LEVEL:
            return formatting | HEADING
    if word not in _SWITCHES:
        return formatting
    if argument == "0":
        return formatting & ~_SWITCHES[word]
    return formatting | _SWITCHES[word]
