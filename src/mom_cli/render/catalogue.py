"""The lists of rules and packs, and one rule explained."""

from collections.abc import Sequence

from rich.console import RenderableType
from rich.text import Text

from mom_cli.console.terminal import count, plain, rendered
from mom_cli.render.terminal_parts import COLOURS, indented
from mom_core import Check, Linter, Pack, Rule

_STYLES = COLOURS | {"kept": "dim", "off": "dim"}


def _state(pack: Pack, linter: Linter) -> tuple[str, str]:
    return ("on", "green") if pack in linter.packs else (f"off (--pack {plain(pack.name)})", "dim")


def rules(found: Sequence[Rule | Check], linter: Linter) -> str:
    groups = [((plain(pack.name), _state(pack, linter)), pack.rules) for pack in linter.known_packs]
    parts: list[RenderableType] = []
    for (title, state), members in [*groups, (("checks", ("", "")), linter.checks())]:
        if own := [each for each in found if each in members]:
            parts.append(Text.assemble((title, "bold underline"), "  ", state))
            for each in own:
                severity = linter.severity(each)
                head = Text.assemble(
                    (each.name, "bold"),
                    "  ",
                    (severity, _STYLES[severity]),
                    (f"  {each.category}", "dim"),
                )
                parts.append(indented(head, indented(Text(plain(each.explanation)))))
            parts.append(Text())
    return rendered(*parts, Text("`mom rules NAME` explains a rule, with examples.", "dim"))


def rule(found: Rule | Check, linter: Linter) -> str:
    if isinstance(found, Check):
        owner = f"a check from {found.source}"
    else:
        owner = f"pack {next(pack.name for pack in linter.known_packs if found in pack.rules)}"
    facts = f"{linter.severity(found)} · category {found.category} · {plain(owner)}"
    parts: list[RenderableType] = [
        Text(found.name, "bold"),
        Text(facts, "dim"),
        Text(),
        Text(plain(found.explanation)),
    ]
    if found.suggestion:
        parts += [Text(), Text.assemble(("Try: ", "bold"), plain(found.suggestion), style="green")]
    for title, mark, examples in (
        ("Flags", ("✗ ", "red"), found.bad),
        ("Passes", ("✓ ", "green"), found.good),
    ):
        if examples:
            parts += [
                Text(),
                Text(title, "bold"),
                indented(*(Text.assemble(mark, plain(each)) for each in examples)),
            ]
    return rendered(*parts)


def packs(linter: Linter) -> str:
    parts: list[RenderableType] = []
    for pack in linter.known_packs:
        held = [
            count(len(items), noun)
            for items, noun in (
                (pack.rules, "rule"),
                (pack.overrides, "override"),
                (pack.signals, "signal"),
            )
            if items
        ]
        facts = Text(plain(", ".join([*held, f"from {pack.source}"])), "dim")
        parts.append(Text.assemble((plain(pack.name), "bold"), "  ", _state(pack, linter)))
        parts.append(
            indented(*([Text(plain(pack.description))] if pack.description else []), facts)
        )
    return rendered(*parts)
