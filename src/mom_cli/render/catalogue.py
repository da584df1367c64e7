"""The lists of rules and packs, and one rule explained."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from mom_cli.console.terminal import count, plain, rendered
from mom_cli.render.marking import Advice
from mom_cli.render.terminal_parts import COLOURS, advised, indented
from mom_core import Check, Linter, Pack, Rule

_STYLE_OF_SEVERITY = COLOURS | {"kept": "dim", "off": "dim"}


def rules(found: Sequence[Rule | Check], linter: Linter) -> str:
    """The rules under the names of their packs, and then the checks."""
    parts: list[RenderableType] = []
    for pack in linter.known_packs:
        members = [member for member in found if member in pack.rules]
        parts += _section(plain(pack.name), _on_or_off(pack, linter), members, linter)
    all_checks = linter.checks()
    checks = [member for member in found if member in all_checks]
    parts += _section("checks", Text(), checks, linter)
    parts.append(Text("`mom rules NAME` explains a rule, with examples.", "dim"))
    return rendered(*parts)


def _section(
    title: str, state: Text, members: Sequence[Rule | Check], linter: Linter
) -> list[RenderableType]:
    if not members:
        return []
    heading = Text.assemble((title, "bold underline"), "  ", state)
    rows = [_row(member, linter) for member in members]
    return [heading, *rows, Text()]


def _row(member: Rule | Check, linter: Linter) -> RenderableType:
    severity = linter.severity(member)
    heading = Text.assemble(
        (member.name, "bold"),
        "  ",
        (severity, _STYLE_OF_SEVERITY[severity]),
        (f"  {member.category}", "dim"),
    )
    explanation = Text(plain(member.explanation))
    return indented(heading, indented(explanation))


def _on_or_off(pack: Pack, linter: Linter) -> Text:
    if pack in linter.packs:
        return Text("on", "green")
    return Text(f"off (--pack {plain(pack.name)})", "dim")


def rule(found: Rule | Check, linter: Linter) -> str:
    """One rule or check, with its examples."""
    owner = plain(_owner(found, linter))
    facts = f"{linter.severity(found)} · category {found.category} · {owner}"
    parts: list[RenderableType] = [
        Text(found.name, "bold"),
        Text(facts, "dim"),
        Text(),
        Text(plain(found.explanation)),
    ]
    if found.suggestion:
        parts += [Text(), advised(Advice("Try", found.suggestion), "green")]
    parts += _examples("Flags", Text("✗ ", "red"), found.bad)
    parts += _examples("Passes", Text("✓ ", "green"), found.good)
    return rendered(*parts)


def _owner(found: Rule | Check, linter: Linter) -> str:
    if isinstance(found, Check):
        return f"a check from {found.source}"
    pack = next(pack for pack in linter.known_packs if found in pack.rules)
    return f"pack {pack.name}"


def _examples(title: str, mark: Text, examples: Sequence[str]) -> list[RenderableType]:
    if not examples:
        return []
    lines = [Text.assemble(mark, plain(example)) for example in examples]
    return [Text(), Text(title, "bold"), indented(*lines)]


def packs(linter: Linter) -> str:
    """Every pack that is known, whether it is on or off."""
    parts: list[RenderableType] = []
    for pack in linter.known_packs:
        heading = Text.assemble((plain(pack.name), "bold"), "  ", _on_or_off(pack, linter))
        body = []
        if pack.description:
            body.append(Text(plain(pack.description)))
        body.append(Text(plain(_contents_and_source(pack)), "dim"))
        parts += [heading, indented(*body)]
    return rendered(*parts)


def _contents_and_source(pack: Pack) -> str:
    totals = {"rule": len(pack.rules), "override": len(pack.overrides), "signal": len(pack.signals)}
    contents = [count(total, noun) for noun, total in totals.items() if total]
    return ", ".join([*contents, f"from {pack.source}"])
