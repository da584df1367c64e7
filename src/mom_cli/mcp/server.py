"""The server, with its tools and its one prompt."""

from importlib.metadata import version
from typing import Annotated

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

from mom_cli.mcp.roots import Roots
from mom_cli.mcp.tools import Tools

_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)


def server_for(roots: list[str]) -> MCPServer:
    server = MCPServer("mom", version=version("mom-cli"), log_level="WARNING")
    tools = Tools(Roots(roots))
    for tool in (
        tools.lint_questions,
        tools.lint_file,
        tools.review_transcripts,
        tools.preflight,
        tools.explain_rule,
    ):
        server.add_tool(tool, description=_on_one_line(tool.__doc__), annotations=_READ_ONLY)
    server.prompt()(draft_guide)
    return server


def _on_one_line(docstring: str | None) -> str:
    return " ".join((docstring or "").split())


def draft_guide(
    topic: Annotated[str, Field(description="Whom you will talk to, and what you need to learn.")],
) -> str:
    """Draft a customer interview guide, check it, and revise it."""
    return (
        f"Draft a customer interview guide on this topic: {topic}\n\n"
        "1. Write eight to twelve questions about what they did the last time, "
        "what they have tried and what it cost them. Leave the idea out. "
        "End by asking for an introduction or a next step.\n"
        "2. Call lint_questions with the questions.\n"
        "3. Rewrite each flagged question, and call it again. Do this at most three times.\n"
        "4. Show the guide, and say which questions are still flagged and why."
    )
