"""The checks on the front matter of a SKILL.md, by which a model chooses the skill."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import yaml

from mom_core import Finding
from mom_prompts.model import Agent

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?P<fields>.*?)^---", re.DOTALL | re.MULTILINE)
# The limits are those of agentskills.io/specification.
_SKILL_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_SAYS_WHEN = re.compile(r"\b(?:when|whenever|for|if)\b", re.IGNORECASE)
_LONGEST_NAME = 64
_LONGEST_FIELDS = {"description": 1024, "compatibility": 500}


def skill_metadata_invalid(agent: Agent) -> Iterator[Finding]:
    if _is_skill(agent):
        for fault in _metadata_faults(agent):
            yield Finding(explanation=fault)


def skill_trigger_missing(agent: Agent) -> Iterator[Finding]:
    if not _is_skill(agent):
        return
    with suppress(yaml.YAMLError):
        description = _front_matter(agent).get("description")
        if description and not _SAYS_WHEN.search(description):
            yield Finding()


def _is_skill(agent: Agent) -> bool:
    return agent.file.name == "SKILL.md" and bool(agent.prompts)


def _metadata_faults(agent: Agent) -> Iterator[str]:
    try:
        fields = _front_matter(agent)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        yield f"The front matter is not valid YAML{where}. A value with a colon in it needs quotes."
        return
    missing = [key for key in ("name", "description") if not fields.get(key)]
    if missing:
        yield f"The skill has no {' and no '.join(missing)} in its front matter."
    for key, longest in _LONGEST_FIELDS.items():
        if len(fields.get(key, "")) > longest:
            yield f"The skill's {key} is over {longest:,} characters."
    if "name" in missing:
        return
    name = fields["name"]
    folder = Path(agent.path).resolve().parent.name
    if len(name) > _LONGEST_NAME or not _SKILL_NAME.fullmatch(name):
        yield (
            f"The skill's name must be at most {_LONGEST_NAME} lower-case letters, "
            "digits and single hyphens."
        )
    elif name != folder:
        yield f"The skill's name is not that of its folder, {folder}."


def _front_matter(agent: Agent) -> dict[str, str]:
    front_matter = _FRONT_MATTER.match(agent.source)
    if not front_matter:
        return {}
    # Blank lines stand in for those above the fields, so that an error has its true line.
    lines_above = "\n" * agent.source.count("\n", 0, front_matter.start("fields"))
    fields = yaml.load(lines_above + front_matter["fields"], yaml.BaseLoader)
    if not isinstance(fields, dict):
        return {}
    return {key: str(value).strip() for key, value in fields.items()}
