"""What a file is, by its first bytes."""

import re

_HEAD = 4000
_XML_PROLOGUE = rb"(?:\s|<\?.*?\?>|<!--.*?-->)*+"
_SIGNS = {
    "rtf": rb"\s*\{\\rtf",
    "vtt": rb"\s*(?:WEBVTT\b|\d+\s*[\r\n]\d+:\d\d:\d\d[,.]\d+\s*-->)",
    "json": rb'\s*(?:\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|"[^\n]*"\s*[,\]]))',
    "html": _XML_PROLOGUE + rb"(?i:<!doctype\s+html|<(?:html|head|body|meta)[\s>])",
    # A bare tag is not enough, as prompts are written with those.
    "XML": rb"\s*<\?xml\s|" + _XML_PROLOGUE + rb"<(?:!DOCTYPE\s|[\w:.-]+\s[^<>]*\bxmlns\b)",
    "LaTeX": rb"(?:\s|%[^\r\n]*+)*+\\(?:documentclass|usepackage|begin|chapter|(?:sub)*section|input)\*?[\[{]",
    "markdown": rb"(?:.*?[\r\n])??(?:\{/\*|import\s[^\r\n]*\sfrom\s+['\"]|export const \w+ =)",  # MDX
}
_FRAGMENT = re.compile(
    _XML_PROLOGUE + rb"<(?:p|div|h[1-6]|[uo]l|table|section|article|main)[\s>]", re.I | re.DOTALL
)
_FRAGMENT_END = re.compile(
    rb"</(?:p|div|h[1-6]|[uo]l|table|section|article|main)>\s*\Z", re.IGNORECASE
)


def sniff(data: bytes) -> str | None:
    """The name of a reader, or `XML` or `LaTeX`, which have none."""
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        return _archive(data)
    head, tail = (
        data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe"),
        data[-200:].replace(b"\0", b""),
    )
    seen = next((name for name, sign in _SIGNS.items() if re.match(sign, head, re.DOTALL)), None)
    return (
        "html"
        if seen in (None, "XML") and _FRAGMENT.match(head) and _FRAGMENT_END.search(tail)
        else seen
    )


def _archive(data: bytes) -> str | None:
    """The list of parts comes last, after those of any file that is embedded in this one."""
    parts = {"docx": b"word/document", "xlsx": b"xl/workbook", "odt": b"content.xml"}
    at, name = max((data.rfind(part), name) for name, part in parts.items())
    return name if at >= 0 else None
