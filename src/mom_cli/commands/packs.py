from pathlib import Path
from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import count, plain, tell, write
from mom_core import Linter, MomError, Options, Pack, Run

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def packs(
    context: typer.Context,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """List the rule packs, or make or test one."""
    if context.invoked_subcommand:
        return
    from mom_cli.render import catalogue

    run = Run(flags.options_of(context))
    tell(run.problems)
    write(catalogue.packs(run.linter()))


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Lower-case words joined by hyphens, such as acme.")],
) -> None:
    """Make an installable pack, with one rule and a passing test."""
    from mom_cli.scaffold import new_pack

    if any(pack.name == name for pack in Run(Options(isolated=True)).linter().known_packs):
        raise MomError(
            f"there is a pack named '{name}' already; to extend it, write .sprint/linter-overrides/{name}.toml"
        )
    folder, rules = new_pack(name)
    write(
        f"Made {folder}/. Next:\n"
        f"  1. Write your rules in {rules}\n"
        f"  2. mom packs test {folder}\n"
        f"  3. pip install -e ./{folder}   (where mom is installed)\n"
    )


@app.command()
def test(
    pack: Annotated[
        str, typer.Argument(help="A pack's name, its TOML file, or a folder that holds it.")
    ],
) -> None:
    """Run a pack's examples. Every rule needs a bad and a good one."""
    from mom_core.testing import pack_failures

    failed = False
    for each in _find(pack):
        failures = pack_failures(each)
        rules = (*each.rules, *each.signals)
        examples = sum(len(rule.bad) + len(rule.good) for rule in rules)
        lines = [f"✗ {each.name}: {failure}" for failure in failures]
        passed = f"✓ {each.name}: {count(len(rules), 'rule')}, {count(examples, 'example')}"
        write("".join(plain(line) + "\n" for line in lines or [passed]))
        failed |= bool(failures)
    raise typer.Exit(int(failed))


def _find(name: str) -> list[Pack]:
    path = Path(name)
    if path.name in ("mom.toml", "pyproject.toml"):
        if not (own := [each for each in Linter.from_config(path).packs if each.name == path.name]):
            raise MomError(f"{name} holds no rules of its own")
        return own
    if path.suffix == ".toml" or (path / "pack.toml").is_file():
        return [Pack.from_toml(path)]
    if files := [
        file
        for glob in ("*.toml", "[!.]*/*.toml")
        for file in sorted(path.glob(glob))
        if _may_be_pack(file)
    ]:
        return [Pack.from_toml(file) for file in files]
    run = Run(Options(packs=[name]))
    tell(run.problems)
    return [pack for pack in run.linter().known_packs if pack.name == name]


def _may_be_pack(file: Path) -> bool:
    return file.name not in ("pyproject.toml", "mom.toml", "mom-keep.toml")
