"""Writes docs/rules.md from the built-in packs."""

import tomllib
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from mom_core import Pack, Rule, load_plugins

BUILT_IN = "mom-rules-builtin"
ENTRIES_SHOWN = 4

# The other lists of a pack are parts of its own phrases, and may change with them.
SHARED_LISTS = {
    "medical": ["symptom", "medicine"],
    "usability": ["control"],
    "strict": ["ten-words"],
}


def shared_lists(pack: Pack) -> list[str]:
    """The names of the lists that other packs may rely on."""
    if pack.name == "extended":
        path = files("mom_rules_builtin") / "packs/extended/lists.toml"
        return list(tomllib.loads(path.read_text(encoding="utf-8"))["lists"])
    return SHARED_LISTS.get(pack.name, [])


def table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    divider = ["---"] * len(headings)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [headings, divider, *rows])


def as_code(names: Sequence[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def first_entries(entries: Sequence[str]) -> str:
    shown = as_code(entries[:ENTRIES_SHOWN])
    return f"{shown} …" if len(entries) > ENTRIES_SHOWN else shown


def rule_section(rule: Rule) -> list[str]:
    return [
        f"### `{rule.name}`",
        f"{rule.severity.capitalize()}, category `{rule.category}`. {rule.explanation}",
        f"- Flags: {rule.bad[0]}\n- Passes: {rule.good[0]}\n- Try: {rule.suggestion}",
    ]


def pack_section(pack: Pack) -> list[str]:
    state = "On by default." if pack.default else f"Opt-in: `--pack {pack.name}`."
    paragraphs = [f"## Pack `{pack.name}`", f"{pack.description} {state}"]
    for rule in pack.rules:
        paragraphs += rule_section(rule)

    overrides = [
        [as_code(override.rules), override.severity, override.reason or ""]
        for override in pack.overrides
    ]
    settings = [[f"`{setting.name}`", setting.description] for setting in pack.settings]
    lists = [[f"`{name}`", first_entries(pack.lists[name])] for name in shared_lists(pack)]
    for title, headings, rows in [
        ("Overrides", ["Rules", "Become", "Reason"], overrides),
        ("Settings", ["Setting", "Meaning"], settings),
        ("Lists", ["List", "Entries"], lists),
    ]:
        if rows:
            paragraphs += [f"### {title} in `{pack.name}`", table(headings, rows)]
    return paragraphs


def advice_section() -> list[str]:
    rows = [
        [f"`{check.name}`", check.explanation, check.suggestion or ""]
        for check in load_plugins().checks
        if check.source == BUILT_IN
    ]
    return [
        "## What a guide lacks",
        "Advice on a whole guide of five questions or more. It never changes the exit code, and is "
        "not given on a transcript, a survey or a usability test.",
        table(["Check", "Says", "Offers"], rows),
    ]


def prompts_section() -> list[str]:
    rows = [
        [f"`{check.name}`", check.severity, check.explanation]
        for check in load_plugins().checks
        if check.source == "mom-prompts"
    ]
    return [
        "## Prompts",
        "The checks of [`mom prompts`](prompts.md).",
        table(["Check", "Default", "Says"], rows),
    ]


def page() -> str:
    paragraphs = [
        "# Rules",
        "Generated from the packs by `python docs/generate_rules.py`. "
        "`mom rules NAME` shows more examples.",
        "Rules come in *packs*. mom began as a short specification of twelve rules, and the pack "
        "`spec` holds those. The manual calls them *the twelve*. They always fire on their words. "
        "The pack `extended` is on too, and takes account of how a question is meant.",
    ]
    for pack in load_plugins().packs:
        if pack.source == BUILT_IN and pack.rules:
            paragraphs += pack_section(pack)
    paragraphs += advice_section()
    paragraphs += prompts_section()
    return "\n\n".join(paragraphs) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("rules.md").write_text(page(), encoding="utf-8")
