"""Rewrites the parts of a Rich Text file that striprtf would misread or leave out."""

import re

# Each pattern that could match ordinary text takes an escaped backslash first, to pass over it.
_BINARY_DATA = re.compile(rb"\\\\|\\bin(?P<length>\d{1,10}) ?")
_SHAPE = re.compile(r"(?P<backslash>\\\\)|(?:\\\*\s*)?\\(?:shp|shpgrp|shpinst|do)(?![a-zA-Z])\d* ?")
_PICTURE_DATA = re.compile(r"(?:[0-9a-fA-F]{64,}+\n?)++")
_FONT_TABLE = re.compile(
    r"""
    \\fonttbl
    (?: [^{}]++ | \{ (?: [^{}]++ | \{ [^{}]*+ \} )*+ \} )*+     # groups, at most two deep
    """,
    re.VERBOSE,
)
_FONT_WITHOUT_CHARSET = re.compile(r"\\f\d++(?![^;]{0,200}\\fcharset)")
_COPY_FOR_OLD_PROGRAMS = re.compile(r"\\upr\s*\{")
_COPY_IN_UNICODE = re.compile(r"\\\*\s*\\ud(?![a-zA-Z]) ?")
_CHARACTER_SET = re.compile(r"\{\\rtf\d*\s*\\(?P<name>[a-z]+)")
_ENCODINGS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}


def without_binary_data(data: bytes) -> bytes:
    """A picture may be stored as raw bytes, which are no text and may look like braces."""
    pieces = []
    position = 0
    while found := _BINARY_DATA.search(data, position):
        if found["length"]:
            pieces.append(data[position : found.start()])
            position = found.end() + int(found["length"])
        else:
            pieces.append(data[position : found.end()])
            position = found.end()
    pieces.append(data[position:])
    # WordPad ends a file with a zero byte.
    return b"".join(pieces).rstrip(b"\0")


def default_encoding(rtf: str) -> str:
    """The encoding of a file that names no code page."""
    declared = _CHARACTER_SET.match(rtf)
    return _ENCODINGS.get(declared["name"] if declared else "", "cp1252")


def simplified(rtf: str) -> str:
    # striprtf would go through a picture one character at a time, which is slow.
    rtf = _PICTURE_DATA.sub("", rtf)
    rtf = _FONT_TABLE.sub(_without_fonts_that_lack_a_charset, rtf)
    rtf = _with_one_copy_of_twice_written_text(rtf)
    # striprtf leaves out a shape with any text box in it, so each becomes an ordinary group.
    return _SHAPE.sub(lambda found: found["backslash"] or "{}", rtf)


def _without_fonts_that_lack_a_charset(table: re.Match[str]) -> str:
    """striprtf gives such a font the charset of the next one. An unlisted font gets the file's."""
    return _FONT_WITHOUT_CHARSET.sub("", table[0])


def _with_one_copy_of_twice_written_text(rtf: str) -> str:
    """Text may be there both in a code page and in Unicode, and striprtf would read neither."""
    rtf = _COPY_FOR_OLD_PROGRAMS.sub(r"{\\*", rtf)
    return _COPY_IN_UNICODE.sub("", rtf)
