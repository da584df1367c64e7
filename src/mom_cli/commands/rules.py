from typing import Annotated

import typer

from mom_cli.commands import flags
from mom_cli.console.terminal import tell, write
from mom_core import Check, Rule, Run


def rules(
    context: typer.Context,
    name: Annotated[
        str | None, typer.Argument(help="A rule to explain, or a category or glob to list.")
    ] = None,
    pack: flags.Packs = None,
    no_pack: flags.NoPacks = None,
    config: flags.Config = None,
    isolated: flags.Isolated = False,
) -> None:
    """List the rules, or explain one.

    \b
    Examples:
      mom rules
      mom rules commitment-fishing
      mom rules leading
    """
    from mom_cli.render import catalogue

    run = Run(flags.options_of(context))
    linter = run.linter()
    selector = name or "*"
    found: list[Rule | Check] = [*linter.rules(selector), *linter.checks(selector)]
    # An add-on may have dozens of checks for other documents, which a founder has no use for.
    hidden = [] if name else [check for check in linter.checks() if not _is_for_interviews(check)]
    found = [member for member in found if member not in hidden]
    if name and len(found) == 1:
        write(catalogue.rule(found[0], linter))
    else:
        write(catalogue.rules(found, linter))
    if hidden:
        write(f"`mom rules '*'` also lists the {len(hidden)} checks that are not for interviews.\n")
    tell(run.problems)


def _is_for_interviews(check: Check) -> bool:
    return any(kind in ("guide", "survey", "transcript") for kind in check.kinds)
