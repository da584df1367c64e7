"""The encoding that a web page says that it has."""

import re

_DECLARATION = re.compile(
    rb"""
    (?: <meta \s [^<>]*? charset | <\?xml \s [^<>]*? encoding )
    \s* = \s* ["']? (?P<label> [\w-]+ )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_HEAD_BYTES = 4000

# Python does not know these labels, or does not take them as browsers do.
_CODECS = {
    "ascii": "cp1252",
    "us-ascii": "cp1252",
    "iso-8859-1": "cp1252",
    "latin1": "cp1252",
    "iso-8859-9": "cp1254",
    "windows-874": "cp874",
    "x-mac-roman": "mac-roman",
    "shift_jis": "cp932",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
}


def declared_encoding(page: bytes) -> str | None:
    declaration = _DECLARATION.search(page, 0, _HEAD_BYTES)
    if not declaration:
        return None
    label = declaration["label"].decode().lower()
    # The declaration was legible as ASCII, so the page is not UTF-16, whatever it says.
    if label.startswith("utf"):
        return None
    return _CODECS.get(label, label)
