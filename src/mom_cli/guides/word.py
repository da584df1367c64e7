"""Writes a new Word file with the standard library, so that it also works in a browser."""

import io
import zipfile
from collections.abc import Iterable
from html import escape
from pathlib import Path

_PARTS = Path(__file__).parent.parent / "templates" / "word"
_NAMES_IN_THE_FILE = {
    "content-types.xml": "[Content_Types].xml",
    "package-links.xml": "_rels/.rels",
    "document-links.xml": "word/_rels/document.xml.rels",
    "styles.xml": "word/styles.xml",
    "numbering.xml": "word/numbering.xml",
    "document.xml": "word/document.xml",
}
_PLACE_OF_PARAGRAPHS = "<!-- paragraphs -->"


def word_file(paragraphs: Iterable[tuple[str, str]]) -> bytes:
    """Each paragraph is the id of a style in styles.xml, and a text."""
    body = "".join(
        f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>'
        f'<w:r><w:t xml:space="preserve">{escape(text, quote=False)}</w:t></w:r></w:p>'
        for style, text in paragraphs
    )
    result = io.BytesIO()
    with zipfile.ZipFile(result, "w") as archive:
        for template, name in _NAMES_IN_THE_FILE.items():
            part = (_PARTS / template).read_text(encoding="utf-8")
            part = part.replace(_PLACE_OF_PARAGRAPHS, body)
            archive.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return result.getvalue()
