"""What a run is asked to do: the flags of `mom lint` as a value."""

from collections.abc import Sequence

import attrs


@attrs.frozen(kw_only=True)
class Options:
    packs: Sequence[str] = ()
    no_packs: Sequence[str] = ()
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    as_format: str | None = None
    interviewers: Sequence[str] = ()
    fail_on: str | None = None
    allow_empty: bool = False
    rewrite: bool = False
    force_exclude: bool = False
    config: str | None = None
    isolated: bool = False
