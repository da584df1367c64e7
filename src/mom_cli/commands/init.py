from mom_cli.console.terminal import write


def init() -> None:
    """Write a starter mom.toml and a sample script. Nothing is overwritten."""
    from mom_cli.scaffold import new_project

    lines = [*new_project(), "Next: mom lint interview-guide.md"]
    write("\n".join(lines) + "\n")
