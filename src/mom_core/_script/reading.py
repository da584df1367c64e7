"""The steps from a path to a script, in order."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from importlib import import_module
from typing import TypeVar

import attrs

from mom_core._errors import MomError, describe
from mom_core._keeps.directives import Directives
from mom_core._limits import QUESTION_CHARACTERS, too_long
from mom_core._packs.model import switch_off
from mom_core._readers import choice
from mom_core._readers.model import Block, Location, Reader, Source, lines_of, shown_path
from mom_core._script import dialogue, guide, language, lists, notes, sections, transcript, wrapping
from mom_core._script.model import Question, Script, Skipped, Turn

_Placed = TypeVar("_Placed", Question, Skipped)
_NOT_SPOKEN = {"comment": "a comment", "code": "code"}


def read_script(
    path: str | os.PathLike[str],
    readers: Sequence[Reader],
    as_format: str | None = None,
    interviewers: Sequence[str] = (),
    languages: Collection[str] = (),
) -> Script:
    name = shown_path(path)
    if (
        not as_format
        and not choice.by_suffix(name, readers)
        and (advice := choice.advice(name))
        and os.path.exists(name)
    ):
        raise MomError(advice)
    source = Source.of(path)
    reader = choice.for_source(source, readers, as_format)
    directives = Directives()
    blocks = directives.resolve(_blocks(reader, source))
    if as_format == "lines":
        script = Script(
            name, tuple(Question(block.text, block.location, None, block._keeps) for block in blocks if not block.skip)
        )
    else:
        script = _sift(name, blocks, interviewers)
        _check_language(script, languages)
    _check_lengths([*script.questions, *(script.transcript.turns if script.transcript else ())])
    notices = (*source.notices, *script.notices, *directives.notices)
    return attrs.evolve(script, notices=notices, problems=tuple(directives.problems), keeps=tuple(directives.keeps))


def _blocks(reader: Reader, source: Source) -> list[Block]:
    """What the reader gives, as single lines. A plugin's reader may fail in any way, or give paragraphs."""
    blocks = []
    try:
        for block in reader.read(source):
            if not (isinstance(block, Block) and isinstance(block.location, Location)):
                raise TypeError(f"it gave {block!r:.80}, not a Block with a Location")
            if "\xa0" in block.text:
                block = attrs.evolve(block, text=block.text.replace("\xa0", " "))
            if "\n" in block.text or block.text != block.text.strip():
                lines = lines_of(" ".join(block.text.split()) if block.skip else block.text, block.location)
                blocks += [attrs.evolve(block, text=line.text, follows=line.follows or block.follows) for line in lines]
            elif block.text:
                blocks.append(block)
    except MomError:
        raise
    except (Exception, SystemExit) as error:
        remedy = f"; {switch_off(reader.source)}" if reader.source != "mom-core" else ""
        raise MomError(f"the reader '{reader.name}' from {reader.source} failed ({describe(error)}){remedy}") from error
    _check_lengths(block for block in blocks if not (block.skip or block.address or block.role in _NOT_SPOKEN))
    return blocks


def _sift(path: str, blocks: list[Block], interviewers: Sequence[str]) -> Script:
    skipped: list[Skipped] = []

    def after(step: Callable[[list[Block]], Iterable[Block]], before: list[Block]) -> list[Block]:
        left = []
        for block in step(before):
            if why := block.skip or _NOT_SPOKEN.get(block.role):
                skipped.append(Skipped(block.text, block.location, why))
            else:
                left.append(block)
        return left

    blocks = after(iter, blocks)
    for role, module in (("cell", "tables"), ("value", "values")):
        if any(block.role == role for block in blocks):
            blocks = after(import_module(f"mom_core._script.{module}").resolve, blocks)
    blocks = after(dialogue.resolve, after(lists.resolve, blocks))
    blocks = list(sections.resolve(after(wrapping.resolve, blocks)))
    speech = after(iter, [block for block in blocks if block.role == "speech"])
    written = [block for block in blocks if block.role != "speech"]
    said = after(lambda each: guide.resolve(each, beside_speech=bool(speech)), list(notes.resolve(written)))
    questions = [Question(_spaced(block.text), block.location, None, block._keeps) for block in said]
    if not speech:
        return Script(path, tuple(questions), _in_order(skipped))
    talk, parts = transcript.read(speech, interviewers)
    questions += [part for part in parts if isinstance(part, Question)]
    skipped += [part for part in parts if isinstance(part, Skipped)]
    found = _in_order(questions) if said else tuple(questions)
    return Script(path, found, _in_order(skipped), talk, tuple(transcript.notices(talk, interviewers)))


def _spaced(text: str) -> str:
    return " ".join(text.split()) if "  " in text or "\t" in text else text


def _in_order(items: list[_Placed]) -> tuple[_Placed, ...]:
    def position(item: _Placed) -> tuple[str, int, int]:
        sheet, _, place = item.location.label.rpartition("!")
        return sheet, int(re.sub(r"\D", "", place) or 0), item.location.column or 0

    return tuple(sorted(items, key=position))


def _check_lengths(items: Iterable[Block | Question | Turn]) -> None:
    for item in items:
        if len(item.text) > QUESTION_CHARACTERS:
            raise too_long(item.location.label)


def _check_language(script: Script, declared: Collection[str]) -> None:
    """Judged on the questions, spread over the file. In a foreign guide there may be none, and then on all the rest."""
    texts = script.questions or script.skipped
    sample = " ".join(each.text[:300] for each in texts[:: len(texts) // 40 + 1])
    if why := language.unsupported(sample, declared):
        raise MomError(f"{why}; --as lines checks it anyway")
