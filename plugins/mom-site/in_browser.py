"""What the worker calls. It runs in Pyodide."""

import json
from base64 import b64decode

from mom_cli.web import functions

_HOW_TO_BRING_A_PDF = (
    "this page cannot read a PDF. Open it, select all of its text, and paste that in the box"
)
_START_OF_A_PDF = b"%PDF-"


def answer(name: str, arguments_as_json: str) -> str:
    arguments = json.loads(arguments_as_json)
    if name == "open_guide" and _is_a_pdf(arguments["file"]):
        return json.dumps({"error": f"{arguments['file']['name']}: {_HOW_TO_BRING_A_PDF}."})
    return json.dumps(functions.call(name, arguments))


def _is_a_pdf(file: dict[str, str]) -> bool:
    """mom's reader of PDF is compiled code, which Pyodide cannot load."""
    start = b64decode(file["data"][:8])
    return start.startswith(_START_OF_A_PDF) or file["name"].lower().endswith(".pdf")
