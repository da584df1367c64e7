"""The server, with its tools and its prompts."""

from collections.abc import Callable
from importlib.metadata import version

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

from mom_cli.mcp.prompts import draft_guide, work_through_study
from mom_cli.mcp.roots import Roots
from mom_cli.mcp.study_tools import StudyTools
from mom_cli.mcp.tools import Tools

_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)
_ADDS_SUGGESTIONS = ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


def server_for(root_names: list[str], *, may_write: bool) -> MCPServer:
    server = MCPServer("mom", version=version("mom-cli"), log_level="WARNING")
    roots = Roots(root_names)
    tools = Tools(roots)
    study_tools = StudyTools(roots)
    for tool in (
        tools.lint_questions,
        tools.lint_file,
        tools.review_transcripts,
        tools.preflight,
        tools.explain_rule,
        study_tools.read_study,
        study_tools.read_call,
        study_tools.search_study,
    ):
        _add(server, tool, _READ_ONLY)
    if may_write:
        _add(server, study_tools.suggest_marks, _ADDS_SUGGESTIONS)
    server.prompt()(draft_guide)
    server.prompt()(work_through_study)
    return server


def _add(server: MCPServer, tool: Callable[..., object], annotations: ToolAnnotations) -> None:
    on_one_line = " ".join((tool.__doc__ or "").split())
    server.add_tool(tool, description=on_one_line, annotations=annotations)
