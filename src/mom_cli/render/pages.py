"""Renders one self-contained page. It has no script, and makes no request."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from mom_cli.console.terminal import plain
from mom_cli.render import marking


def page(template: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent.parent / "templates" / "html"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: (
            plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value
        ),
    )
    # As ASCII, it reads the same whatever encoding the console has.
    return (
        environment.get_template(template)
        .render(marking=marking, **values)
        .encode("ascii", "xmlcharrefreplace")
        .decode()
        + "\n"
    )
