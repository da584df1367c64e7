"""What a run is asked to do: the flags of `mom lint` as a value."""

import attrs

from mom_core._base.arguments import texts
from mom_core._base.errors import unknown

FAILING = {"warning": ("error", "warning"), "error": ("error",), "never": ()}
"""For each value of `fail_on`, the severities that fail a run."""


@attrs.frozen(kw_only=True)
class Options:
    """A field with no note of its own means what the flag of that name does."""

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
    reword: bool = True
    """Whether to make suggestions in a question's own words. Without, each is its rule's own."""
    listener: str | None = None
    about: str | None = None
    within: tuple[str, ...] = attrs.field(default=(), converter=texts)
    """A review then reads no call, guide or study outside these folders, even through a link."""
    kind: str | None = None
    """Read each file as this kind of document, and run only the checks for that kind.

    The file is then not searched for questions.
    """

    def __attrs_post_init__(self) -> None:
        if self.fail_on is not None and self.fail_on not in FAILING:
            raise unknown("fail-on value", self.fail_on, FAILING)
