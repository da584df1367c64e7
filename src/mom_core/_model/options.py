"""What a run is asked to do: the flags of `mom lint` as a value."""

import attrs

from mom_core._base.arguments import texts
from mom_core._base.errors import unknown

FAILING = {"warning": ("error", "warning"), "error": ("error",), "never": ()}


@attrs.frozen(kw_only=True)
class Options:
    packs: tuple[str, ...] = attrs.field(default=(), converter=texts)
    no_packs: tuple[str, ...] = attrs.field(default=(), converter=texts)
    select: tuple[str, ...] = attrs.field(default=(), converter=texts)
    ignore: tuple[str, ...] = attrs.field(default=(), converter=texts)
    include: tuple[str, ...] = attrs.field(default=(), converter=texts)
    exclude: tuple[str, ...] = attrs.field(default=(), converter=texts)
    interviewers: tuple[str, ...] = attrs.field(default=(), converter=texts)
    as_format: str | None = None
    fail_on: str | None = None
    allow_empty: bool = False
    rewrite: bool = False
    force_exclude: bool = False
    config: str | None = None
    isolated: bool = False
    advice: bool = True
    """Whether to run the checks that only give advice."""
    kind: str | None = None
    """Read each file as a document of this kind, with no search for questions, and run only the checks of that kind."""

    def __attrs_post_init__(self) -> None:
        if self.fail_on is not None and self.fail_on not in FAILING:
            raise unknown("fail-on value", self.fail_on, FAILING)
