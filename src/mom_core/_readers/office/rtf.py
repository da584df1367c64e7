"""Rich Text, through striprtf. It gives plain text, so the formatting that matters goes through it as marks."""

import re
from collections.abc import Iterator

import attrs
from striprtf.striprtf import rtf_to_text

from mom_core._base.errors import MomError
from mom_core._model.blocks import Block
from mom_core._readers.flow import Flow
from mom_core._readers.lines import paired
from mom_core._readers.model import Source
from mom_core._readers.stretches import HIDDEN, Stretch

_BOLD, _STRUCK, _INVISIBLE, _DELETED, _IN_TABLE, _HEADING = (1 << bit for bit in range(6))
_SWITCHES = {
    "b": _BOLD,
    "strike": _STRUCK,
    "striked": _STRUCK,
    "v": _INVISIBLE,
    "deleted": _DELETED,
}
_UNSEEN = _STRUCK | _INVISIBLE | _DELETED
_FIRST_MARK = 0x10FF00  # Private use. A mark is this plus the bits above.
_CELL, _ROW, _TEXT_BOX, _OBJECT = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_UNREAD = {_TEXT_BOX: "text box", _OBJECT: "embedded object"}
_MARK = re.compile("([\U0010ff00-\U0010ff3f\ufdd0-\ufdd3\n])")
_TOKEN = re.compile(r"\\([a-zA-Z]+)(-?\d*) ?|\\.|[{}]", re.DOTALL)
_PICTURE_DATA = re.compile(
    r"(?:[0-9a-fA-F]{64,}+\n?)++"
)  # striprtf would take it a letter at a time.


def read(source: Source) -> Iterator[Block]:
    if source.data.startswith(b"{\\rtf"):
        source = attrs.evolve(
            source, data=source.data.rstrip(b"\0")
        )  # WordPad ends a file with one.
    text = source.text().lstrip()
    if not text.startswith("{\\rtf"):
        raise MomError("this is not a real Rich Text file; if it is plain text, use --as text")
    try:
        plain = rtf_to_text("".join(_marked(_PICTURE_DATA.sub("", text))), errors="replace")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise MomError(
            "this Rich Text file is damaged, or in an unknown encoding; save it as .docx"
        ) from None
    return _blocks(paired(plain).replace("\xad", ""), source.unread)


def _marked(text: str) -> Iterator[str]:
    """The source, with a mark wherever the formatting changes."""
    states, done, lost = [0], 0, ""
    for token in _TOKEN.finditer(text):
        before, word, written = states[-1], token[1], token[0]
        if written == "{":
            states.append(before)
        elif written == "}":
            states.pop()
        elif word in ("cell", "nestcell", "row"):
            written = _ROW if word == "row" else _CELL
        elif word in ("par", "pard") and len(states) == 2:
            written, lost = (
                lost + written,
                "",
            )  # Inside the box or object, its mark would be dropped with it.
        elif word == "fldinst":
            written += " "  # Otherwise striprtf adds a link's address to its text.
        lost += {"shptxt": _TEXT_BOX, "objdata": _OBJECT}.get(word, "")
        states[-1] = _changed(states[-1], word, token[2])
        mark = chr(_FIRST_MARK + states[-1]) if states[-1] != before else ""
        yield text[done : token.start()] + (lost + written if len(states) == 1 else written + mark)
        if len(states) == 1:
            return
        done = token.end()
    raise MomError("this Rich Text file is cut short; save it again")


def _changed(state: int, word: str | None, argument: str | None) -> int:
    match word:
        case "plain":
            return state & ~(_BOLD | _UNSEEN)
        case "pard":
            return state & ~(_IN_TABLE | _HEADING)
        case "intbl":
            return state | _IN_TABLE
        case "outlinelevel" if argument != "9":
            return state | _HEADING
    switch = _SWITCHES.get(word or "", 0)
    return state & ~switch if argument == "0" else state | switch


def _blocks(text: str, unread: list[str]) -> Iterator[Block]:
    flow, stretches, state, is_heading = Flow(), list[Stretch](), 0, False
    for piece in filter(None, _MARK.split(text + "\n")):
        if piece in ("\n", _CELL):
            _follow_table(flow, in_table=piece == _CELL or bool(state & _IN_TABLE))
            yield from flow.paragraph(
                stretches, *(("heading", 1) if is_heading else ("paragraph", 0))
            )
            stretches, is_heading = [], False
            if piece == _CELL:
                flow.tables.start_cell()
        elif piece == _ROW:
            flow.tables.start_row()
            flow.tables.start_cell()
        elif piece in _UNREAD:
            unread.append(
                f"the {_UNREAD[piece]} near {flow.next_label} could not be read; save the file as .docx"
            )
        elif _MARK.match(piece):
            state = ord(piece) - _FIRST_MARK
        else:
            stretches.append(
                Stretch(piece, bool(state & _BOLD), HIDDEN if state & _UNSEEN else None)
            )
            is_heading = bool(state & _HEADING)


def _follow_table(flow: Flow, *, in_table: bool) -> None:
    """Nothing opens or closes a table: each paragraph says whether it is in one."""
    if not in_table:
        flow.tables.close()
    elif not flow.tables.address:
        flow.tables.open()
        flow.tables.start_row()
        flow.tables.start_cell()
