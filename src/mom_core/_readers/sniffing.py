"""What a file is, by its first bytes."""

import re
from typing import Literal

Format = Literal["pdf", "docx", "xlsx", "odt", "rtf", "vtt", "json", "html", "markdown"]
"""The name of a built-in reader."""
Unreadable = Literal["XML", "LaTeX"]

_HEAD_BYTES = 4000
_TAIL_BYTES = 200
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
_MAIN_PARTS: dict[Format, bytes] = {
    "docx": b"word/document",
    "xlsx": b"xl/workbook",
    "odt": b"content.xml",
}

# Most runs need few of these patterns, so `re` is left to compile each on its first use.
_FLAGS = re.VERBOSE | re.DOTALL
_RTF = rb"\s* \{\\rtf"
_CAPTIONS = rb"""
    \s* WEBVTT\b
  | \s* \d+ \s* [\r\n] \d+:\d\d:\d\d[,.]\d+ \s* -->     # SRT: a cue's number, then its timing
"""
_JSON = rb"""
    \s* \{ \s* "[^"\n]*" \s* :          # an object
  | \s* \[ \s* \{ \s* "                 # a list of objects
  | \s* \[ \s* "[^\n]*" \s* [,\]]       # a list of strings
"""
_PROLOGUE = rb"(?: \s | <\?.*?\?> | <!--.*?--> )*+"
_HTML_PAGE = _PROLOGUE + rb"(?i: <!doctype \s+ html | <(?:html|head|body|meta)[\s>] )"
_HTML_BLOCK_TAG = rb"(?i: p | div | h[1-6] | [uo]l | table | section | article | main )"
_HTML_FRAGMENT_START = _PROLOGUE + rb"<" + _HTML_BLOCK_TAG + rb"[\s>]"
_HTML_FRAGMENT_END = rb".* </" + _HTML_BLOCK_TAG + rb"> \s* \Z"
_XML_DECLARATION = rb"\s* <\?xml\s"
# A bare tag does not show that a file is XML, because prompts are written with such tags too.
_XML_ROOT = _PROLOGUE + rb"(?: <!DOCTYPE\s | <[\w:.-]+ \s [^<>]* \bxmlns\b )"
_LATEX = rb"""
    (?: \s | %[^\r\n]*+ )*+             # blank lines and comments
    \\ (?: documentclass | usepackage | begin | chapter | (?:sub)*section | input ) \*? [\[{]
"""
_MDX = rb"""
    (?: .*? [\r\n] )??                  # any line may hold the sign
    (?: \{/\* | import \s [^\r\n]* \s from \s+ ['"] | export[ ]const[ ]\w+[ ]= )
"""


def sniff(data: bytes) -> Format | Unreadable | None:
    """The best guess at a file's format, for when its name says nothing."""
    if _is_zip(data):
        return _office_format(data)
    return sniff_signature(data) or _guess_from_text(data)


def sniff_signature(data: bytes) -> Format | None:
    """The format, if the file opens in a way that leaves no doubt, whatever its name says."""
    if data.startswith(b"%PDF-"):
        return "pdf"
    if _is_zip(data):
        return _office_format(data)
    head = _head(data)
    if _matches(_RTF, head):
        return "rtf"
    if _matches(_CAPTIONS, head):
        return "vtt"
    return None


def _guess_from_text(data: bytes) -> Format | Unreadable | None:
    head = _head(data)
    if _matches(_JSON, head):
        return "json"
    if _matches(_HTML_PAGE, head):
        return "html"
    is_xml = _matches(_XML_DECLARATION, head) or _matches(_XML_ROOT, head)
    if is_xml:
        return "html" if _is_html_fragment(data) else "XML"
    if _matches(_LATEX, head):
        return "LaTeX"
    if _matches(_MDX, head):
        return "markdown"
    return "html" if _is_html_fragment(data) else None


def _is_html_fragment(data: bytes) -> bool:
    tail = data[-_TAIL_BYTES:].replace(b"\0", b"")
    return _matches(_HTML_FRAGMENT_START, _head(data)) and _matches(_HTML_FRAGMENT_END, tail)


def _head(data: bytes) -> bytes:
    """The first bytes. Without its zero bytes, UTF-16 matches the same patterns as ASCII."""
    return data[:_HEAD_BYTES].replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS)


def _matches(pattern: bytes, data: bytes) -> bool:
    return re.match(pattern, data, _FLAGS) is not None


def _is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def _office_format(data: bytes) -> Format | None:
    """The format whose main part is named last.

    A zip file ends with its own list of parts, so that comes after the names in any file that is
    embedded in it.
    """
    offsets = {name: data.rfind(part) for name, part in _MAIN_PARTS.items()}
    last = max(offsets, key=lambda name: offsets[name])
    return last if offsets[last] >= 0 else None
