"""The front matter of a SKILL.md, by which a model chooses the skill."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from mom_core import Finding, Source
from mom_prompts.model import Agent

_LONGEST_DESCRIPTION = 1024


def _front_matter(agent: Agent) -> dict[str, object] | None:
    """None if it does not parse. Any other file has none."""
    document = agent.document
    is_skill = Path(document.path).name == "SKILL.md"
    front = is_skill and re.match(
        r"---\n(.*?)\n---", Source(document.path, document.data).text(), re.DOTALL
    )
    try:
        fields = yaml.load(front[1], yaml.BaseLoader) if front else {}
    except yaml.YAMLError:
        return None
    return fields if isinstance(fields, dict) else {}


def skill_metadata_invalid(agent: Agent) -> Iterator[Finding]:
    if (fields := _front_matter(agent)) is None:
        yield Finding(
            explanation="The front matter is not valid YAML. A value with a colon in it needs quotes."
        )
        return
    folder = Path(agent.document.path).resolve().parent.name
    if len(str(fields.get("description"))) > _LONGEST_DESCRIPTION:
        yield Finding(
            explanation=f"The skill's description is over {_LONGEST_DESCRIPTION:,} characters."
        )
    if "name" in fields and not re.fullmatch(
        r"(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*", str(fields["name"])
    ):
        yield Finding(
            explanation="The skill's name must be at most 64 lower-case letters, digits and single hyphens."
        )
    elif fields.get("name", folder) != folder:
        yield Finding(explanation=f"The skill's name is not that of its folder, {folder}.")


def skill_trigger_missing(agent: Agent) -> Iterator[Finding]:
    fields = _front_matter(agent)
    if fields and not re.search(
        r"(?i)\b(?:when|whenever|for|if)\b", str(fields.get("description"))
    ):
        yield Finding()
