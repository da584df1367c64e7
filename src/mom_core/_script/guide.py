"""Of what is left of a guide, which blocks are said aloud."""

from collections import defaultdict
from collections.abc import Iterator

from mom_core._model.language import Language
from mom_core._script.passages import ASKED, Passage
from mom_core._script.sections import looks_like_title


def resolve(blocks: list[Passage], words: Language, *, beside_speech: bool) -> Iterator[Passage]:
    asking = [not block.skip and _asks(block, words) for block in blocks]
    plain = not beside_speech and _is_plain(blocks, asking)
    lists = [] if plain else _lists(blocks, asking, words)
    for index, block in enumerate(blocks):
        if asking[index] or block.skip:
            yield block
        elif block.role == "heading" or _is_plainly_a_title(block, words):
            yield block._replace(skip="a heading")
        elif (
            plain
            or block.role == ASKED
            or words.spoken_statement.match(block.text)
            or _among_questions(block, lists[index], words)
        ):
            yield block
        else:
            is_title = block.role == "paragraph" and looks_like_title(block, words)
            yield block._replace(skip="a heading" if is_title else "not a question")


def _among_questions(block: Passage, tally: list[int], words: Language) -> bool:
    """A statement in a list of questions is said too: "It saves hours every week."."""
    asking, siblings = tally
    listed = block.role == "item" or not looks_like_title(block, words)
    return listed and asking * 2 > siblings and len(block.text) < 200 and not block.address


def _asks(block: Passage, words: Language) -> bool:
    if block.role == "heading":
        return "?" in block.text or (words.asks(block.text) and bool(words.says_you.search(block.text)))
    return words.asks(block.text)


def _is_plainly_a_title(block: Passage, words: Language) -> bool:
    text = block.text
    return looks_like_title(block, words) and (
        text[-1] == ":" or text.isupper() or bool(words.section_name.match(text))
    )


def _is_plain(blocks: list[Passage], asking: list[bool]) -> bool:
    """A file of one question a line, where every line gets a verdict however it is worded."""
    live = [block for block in blocks if not block.skip]
    if any(block.role != "paragraph" or block.address for block in live):
        return False
    return sum(asking) >= 0.7 * len(live) or all(len(block.text) <= 200 and not block.skip for block in blocks)


def _lists(blocks: list[Passage], asking: list[bool], words: Language) -> list[list[int]]:
    """For each block, [how many of its siblings ask, how many there are]."""
    tallies: dict[tuple[str, int], list[int]] = defaultdict(lambda: [0, 0])
    lists = []
    for block, flag in zip(blocks, asking, strict=True):
        if block.role == "heading" or (
            block.role == "paragraph" and not (flag or block.skip) and looks_like_title(block, words)
        ):
            tallies.clear()
        tally = tallies[block.role, block.level]
        tally[0] += flag
        tally[1] += not block.skip
        lists.append(tally)
    return lists
