"""Lets the assistant see the errors that it can mend."""

from collections.abc import Iterator
from contextlib import contextmanager

from mcp.server.mcpserver.exceptions import ToolError

from mom_cli.mcp.results import as_text
from mom_core import MomError


@contextmanager
def as_tool_error() -> Iterator[None]:
    try:
        yield
    except (MomError, OSError, ValueError) as error:
        raise ToolError(as_text(str(error))) from None
