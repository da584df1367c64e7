from pathlib import Path

from mom_core import Pack, hookimpl


@hookimpl
def mom_packs() -> list[Pack]:
    return [Pack.from_toml(Path(__file__).with_name("jargon.toml"))]
