"""Renders one self-contained page. It has no script, and makes no request."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from mom_cli.console.terminal import plain
from mom_cli.render import marking

_TEMPLATES = Path(__file__).parent.parent / "templates" / "html"


def page(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_without_control_characters,
    )
    html = environment.get_template(template).render(marking=marking, **values)
    # As ASCII, it reads the same whatever encoding the console has.
    return html.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _without_control_characters(value: object) -> object:
    """Jinja calls this on each value that it prints. `Markup` comes from our own macros."""
    if isinstance(value, str) and not isinstance(value, Markup):
        return plain(value)
    return value
