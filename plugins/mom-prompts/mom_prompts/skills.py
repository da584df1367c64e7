"""The checks on the front matter of a SKILL.md, by which a model chooses the skill."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from mom_core import Document, Finding, Source
from mom_prompts.model import Agent

_FRONT_MATTER = re.compile(r"---\n(?P<fields>.*?)\n---", re.DOTALL)
_SKILL_NAME = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_SAYS_WHEN = re.compile(r"\b(?:when|whenever|for|if)\b", re.IGNORECASE)
_LONGEST_NAME = 64
_LONGEST_DESCRIPTION = 1024


def skill_metadata_invalid(agent: Agent) -> Iterator[Finding]:
    for fault in _metadata_faults(agent.document):
        yield Finding(explanation=fault)


def skill_trigger_missing(agent: Agent) -> Iterator[Finding]:
    fields = _front_matter(agent.document)
    if fields and not _SAYS_WHEN.search(str(fields.get("description"))):
        yield Finding()


def _metadata_faults(document: Document) -> Iterator[str]:
    fields = _front_matter(document)
    if fields is None:
        yield "The front matter is not valid YAML. A value with a colon in it needs quotes."
        return
    if len(str(fields.get("description"))) > _LONGEST_DESCRIPTION:
        yield f"The skill's description is over {_LONGEST_DESCRIPTION:,} characters."
    if "name" not in fields:
        return
    name = str(fields["name"])
    folder = Path(document.path).resolve().parent.name
    if len(name) > _LONGEST_NAME or not _SKILL_NAME.fullmatch(name):
        yield (
            f"The skill's name must be at most {_LONGEST_NAME} lower-case letters, "
            "digits and single hyphens."
        )
    elif name != folder:
        yield f"The skill's name is not that of its folder, {folder}."


def _front_matter(document: Document) -> dict[str, object] | None:
    """The fields, or None if they are not valid YAML. A file that is no skill has no fields."""
    if Path(document.path).name != "SKILL.md":
        return {}
    front_matter = _FRONT_MATTER.match(Source(document.path, document.data).text())
    if not front_matter:
        return {}
    try:
        fields = yaml.load(front_matter["fields"], yaml.BaseLoader)
    except yaml.YAMLError:
        return None
    return fields if isinstance(fields, dict) else {}
