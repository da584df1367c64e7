"""What the page can ask for without a study: JSON in, JSON out.

Nothing here knows of HTTP or opens a user's file, so it runs in a browser too. A file comes as its
name and its base64 data.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from mom_cli.web import guides
from mom_cli.web.wording import for_the_page
from mom_core import MomError

Json = dict[str, Any]

FUNCTIONS: dict[str, Callable[..., Json]] = {
    "options": guides.options,
    "open_guide": guides.open_guide,
    "new_guide": guides.new_guide,
    "check_guide": guides.check_guide,
    "save_guide": guides.save_guide,
}
_OF_THE_FIRST_PAGE = ("read", "check", "download", "review")


def call(name: str, arguments: object) -> Json:
    """A function's result, or {"error": one line}."""
    if name in _OF_THE_FIRST_PAGE:
        function = getattr(import_module("mom_cli.web.first_routes"), name)
        return call_one_of({name: function}, name, arguments, str)
    return call_one_of(FUNCTIONS, name, arguments, for_the_page)


def call_one_of(
    functions: Mapping[str, Callable[..., Json]],
    name: str,
    arguments: object,
    reword: Callable[[str], str],
) -> Json:
    if name not in functions or not isinstance(arguments, dict):
        return {"error": "there is no such function, or its arguments are not an object"}
    try:
        return functions[name](**arguments)
    except MomError as error:
        return {"error": reword(str(error))}
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        # These are what arguments of the wrong shape raise, as from an older version of the page.
        cause = type(error).__name__
        return {"error": f"the request was not understood ({cause}); reload the page"}
