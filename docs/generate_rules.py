"""Writes docs/rules.md from the built-in packs."""

from pathlib import Path

from mom_core import Pack, load_plugins


def section(pack: Pack) -> list[str]:
    state = "On by default." if pack.default else f"Opt-in: `--pack {pack.name}`."
    lines = [f"## Pack `{pack.name}`", f"{pack.description} {state}"]
    for rule in pack.rules:
        examples = [
            f"- Flags: {rule.bad[0]}",
            f"- Passes: {rule.good[0]}",
            f"- Try: {rule.suggestion}",
        ]
        facts = f"{rule.severity.capitalize()}, category `{rule.category}`."
        lines += [f"### `{rule.name}`", f"{facts} {rule.explanation}", "\n".join(examples)]
    if pack.overrides:
        rows = [
            f"| `{'`, `'.join(each.rules)}` | {each.severity} | {each.reason} |"
            for each in pack.overrides
        ]
        lines += [
            f"### Overrides in `{pack.name}`",
            "\n".join(["| Rules | Become | Reason |", "| --- | --- | --- |", *rows]),
        ]
    if pack.settings:
        rows = [f"| `{each.name}` | {each.description} |" for each in pack.settings]
        lines += [
            f"### Settings in `{pack.name}`",
            "\n".join(["| Setting | Meaning |", "| --- | --- |", *rows]),
        ]
    if pack.lists:
        rows = [
            f"| `{name}` | `{'`, `'.join(entries[:4])}`{' …' * (len(entries) > 4)} |"
            for name, entries in pack.lists.items()
        ]
        lines += [
            f"### Lists in `{pack.name}`",
            "\n".join(["| List | Entries |", "| --- | --- |", *rows]),
        ]
    return lines


def page() -> str:
    lines = [
        "# Rules",
        "Generated from the packs by `python docs/generate_rules.py`. `mom rules NAME` shows more examples.",
    ]
    lines += [
        line
        for pack in load_plugins().packs
        if pack.source == "mom-rules-builtin" and pack.rules
        for line in section(pack)
    ]
    advice = [each for each in load_plugins().checks if each.source == "mom-rules-builtin"]
    lines += [
        "## What a guide lacks",
        "Advice on a whole guide of five questions or more. It never changes the exit code, and is not given on a "
        "transcript, a survey or a usability test.",
        "\n".join(["| Check | Says | Offers |", "| --- | --- | --- |"])
        + "".join(
            f"\n| `{each.name}` | {each.explanation} | {each.suggestion} |" for each in advice
        ),
    ]
    prompts = [each for each in load_plugins().checks if each.source == "mom-prompts"]
    lines += [
        "## Prompts",
        "The checks of [`mom prompts`](prompts.md).",
        "\n".join(["| Check | Default | Says |", "| --- | --- | --- |"])
        + "".join(
            f"\n| `{each.name}` | {each.severity} | {each.explanation} |" for each in prompts
        ),
    ]
    return "\n\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("rules.md").write_text(page(), encoding="utf-8")
