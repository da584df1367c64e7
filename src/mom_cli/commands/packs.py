import typer

from mom_cli.commands import flags
from mom_cli.commands.flags import names
from mom_cli.terminal import tell, write
from mom_core import Options, Run

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def packs(context: typer.Context, pack: flags.Packs = None, no_pack: flags.NoPacks = None) -> None:
    """List the rule packs, where each comes from, and whether it is on."""
    if context.invoked_subcommand:
        return
    from mom_cli.reporters import catalogue

    run = Run(Options(packs=names(pack), no_packs=names(no_pack)))
    tell(run.problems)
    write(catalogue.packs(run.linter()))
