"""What each provider allows in a tool's name, with the place that says so."""

import re
from typing import Literal, NamedTuple

Provider = Literal["OpenAI", "Anthropic", "Gemini", "Bedrock", "MCP"]


class NameRule(NamedTuple):
    pattern: re.Pattern[str]
    in_words: str


def _rule(pattern: str, in_words: str) -> NameRule:
    return NameRule(re.compile(pattern, re.ASCII), in_words)


NAME_RULES: dict[Provider, NameRule] = {
    # openai-python, types/shared_params/function_definition.py.
    "OpenAI": _rule(r"[\w-]{1,64}", "up to 64 letters, digits, _ and -"),
    # The Messages API's own refusal: "String should match pattern '^[a-zA-Z0-9_-]{1,128}$'".
    "Anthropic": _rule(r"[\w-]{1,128}", "up to 128 letters, digits, _ and -"),
    # google-genai, types.py, FunctionDeclaration.name.
    "Gemini": _rule(
        r"[A-Za-z_][\w.:-]{0,127}",
        "up to 128 letters, digits, dots, colons, _ and -, with a letter or _ first",
    ),
    # botocore, data/bedrock-runtime, the shape ToolName.
    "Bedrock": _rule(r"[\w-]{1,64}", "up to 64 letters, digits, _ and -"),
    # The MCP Python SDK, shared/tool_name_validation.py.
    "MCP": _rule(r"[\w.-]{1,128}", "up to 128 letters, digits, dots, _ and -"),
}
