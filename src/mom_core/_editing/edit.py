"""An edit, and the passage of a file that it is about."""

import re
from typing import Literal, NamedTuple

import attrs
from attrs.validators import in_, instance_of

from mom_core._base.arguments import storable, texts
from mom_core._model.blocks import Location
from mom_core._model.script import Question
from mom_core._model.text import Span

_WORD = re.compile(r"\S+")
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


def _one_line(text: str) -> str:
    return " ".join(_NOT_TEXT.sub(" ", storable(text)).split())


@attrs.frozen
class Edit:
    """Changes one question. An empty `new` removes it. If `new` is `old`, only a keep is added."""

    place: Location = attrs.field(validator=instance_of(Location))
    old: str = attrs.field(validator=instance_of(str))
    """All of the question, as mom read it there."""
    new: str = attrs.field(converter=_one_line)
    insert: Literal["before", "after"] | None = attrs.field(
        default=None, kw_only=True, validator=in_((None, "before", "after"))
    )
    """The old question stays, and `new` is another on this side of it."""
    keep: str = attrs.field(default="", kw_only=True, converter=_one_line)
    """The reason for a keep on the `new` question."""
    rules: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=texts)
    """The rules that the keep is for, if not all."""
    why: str = attrs.field(default="", kw_only=True, converter=_one_line)
    """In Word, it becomes a comment on the change."""


@attrs.frozen
class Edited:
    data: bytes = attrs.field(repr=False)
    unplaced: tuple[tuple[Edit, str], ...] = ()
    """Each edit that was left out, with the reason."""


class UnplacedError(Exception):
    """An edit cannot be made where it belongs. The message says why."""


class Placed(NamedTuple):
    edit: Edit
    question: Question

    @property
    def is_removal(self) -> bool:
        return not self.edit.new and not self.edit.insert

    @property
    def is_rewording(self) -> bool:
        return bool(self.edit.new) and not self.edit.insert and self.edit.new != self.edit.old

    @property
    def directive(self) -> str:
        """Its keep as it is written in a file, without the brackets. It is empty if none."""
        edit = self.edit
        return " ".join(["keep", *edit.rules]) + f", {edit.keep}" if edit.keep else ""

    def difference(self) -> tuple[Span, str]:
        """The old words that change, and what they become. Neither is ever empty.

        The words that both have at their start and their end stay, with their markup.
        """
        old = list(_WORD.finditer(self.edit.old))
        new = self.edit.new.split()
        for end in (0, -1):
            while len(old) > 1 and len(new) > 1 and old[end][0] == new[end]:
                del old[end]
                del new[end]
        return (old[0].start(), old[-1].end()), " ".join(new)
