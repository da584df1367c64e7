"""Decides which typed labels are speakers, and turns the lines under them into speech."""

import re
from collections import defaultdict
from collections.abc import Iterator

import attrs

from mom_core._model.language import Language
from mom_core._model.text import MappedText
from mom_core._script.labels import Label, label_of
from mom_core._script.passages import Passage
from mom_core._script.speakers import UNKNOWN, is_interviewer_label, is_participant_label, questions_in

# A time that is a link to the recording, and the marks that f4 puts after each turn.
_LINKED_TIME = re.compile(r"\[(\d[\d:]+)\]\(https?://[^()\s]{1,500}\)| ?#\d\d:\d\d:\d\d-\d#")


def resolve(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    blocks = list(_one_speaker_each(blocks, words))
    labels = {
        index: label
        for index, block in enumerate(blocks)
        if not (block.speaker or block.address or block.skip) and (label := label_of(block, words))
    }
    names = _speakers(labels, blocks, words) if labels else set()
    if not names:
        yield from blocks
        return
    speaker, time, after_label = None, None, False
    for index, block in enumerate(blocks):
        label = labels.get(index)
        if label and (label.name is None or label.name in names):
            speaker = label.name or (UNKNOWN if UNKNOWN in names else speaker)
            time, block = label.time or (time if after_label else None), block.rest(label.end)
        elif _ends_dialogue(block, words):
            speaker = None
        if block.text and speaker:
            place = attrs.evolve(block.location, time=block.location.time or time)
            follows = block.follows and not (label or after_label)
            yield block._replace(role="speech", speaker=speaker, location=place, follows=follows)
        elif block.text:
            yield block
        after_label = not block.text


def _one_speaker_each(blocks: list[Passage], words: Language) -> Iterator[Passage]:
    """Some note-takers put a whole exchange on one line: "Me: … Them: … Me: …". A cover line is no turn at all."""
    begun = False
    for block in blocks:
        begun = begun or words.asks(block.text.partition(": ")[2] or block.text)
        if ":" not in block.text:
            yield block
        elif not begun and not block.speaker and words.cover_line.fullmatch(block.text):
            yield block._replace(skip="a cover line")
        elif (parts := _turns_in(block.text, words)) == [block.text]:
            yield block
        else:
            yield from (block.saying(part) for part in parts if part)


def _turns_in(line: MappedText, words: Language) -> list[MappedText]:
    text = line.substitute(_LINKED_TIME, lambda found: found[1] or "")
    return [
        part.stripped()
        for part in (text.pieces(words.before_inline_label) if words.inline_label.match(text) else [text])
    ]


def _ends_dialogue(block: Passage, words: Language) -> bool:
    """A guide can hold a sample dialogue, and go on after it."""
    return bool(
        block.role == "heading" or block.speaker or block.address or (block.role == "item" and words.asks(block.text))
    )


def _speakers(labels: dict[int, Label], blocks: list[Passage], words: Language) -> set[str]:
    """The labels that are speakers, or none if this is no transcript: guides have labels too ("Pricing: …")."""
    said: dict[str, list[str]] = defaultdict(list)
    timed, strong = 0, set()
    for index, label in labels.items():
        if not label.name or (index == 0 and label.weak and blocks[0].role == "heading" and " " in label.name):
            continue  # A title such as "Customer Interviewer" is nobody's turn.
        alone = label.end == len(blocks[index].text)
        time_above, time_below = (alone and _is_only_a_time(labels, blocks, index + step) for step in (-1, 1))
        below = blocks[index + 1 + time_below : index + 2 + time_below]
        said[label.name].append(blocks[index].text[label.end :] or "".join(each.text for each in below))
        # Under a time, a short line may as well be a caption, such as "Okay".
        dated = time_below or (time_above and " " in label.name)
        if dated or not label.weak:
            strong.add(label.name)
            timed += bool(dated or label.time or blocks[index].role == "speech")
    roles = {name for name in said if is_interviewer_label(name, words) or is_participant_label(name, words)}
    recurring = {name for name in said if len(said[name]) >= (2 if name in strong or name.isupper() else 3)}
    names = roles | recurring | {name for name in strong if name[0].isupper()}
    mostly_labelled = sum(len(said[name]) for name in names) >= 0.6 * len(blocks)
    if timed >= len(blocks) // 20 + 1 and (mostly_labelled or (timed > 1 and roles | recurring)):
        return names
    if sum(label.name is None for label in labels.values()) >= len(blocks) // 10 + 2 and not recurring:
        return {UNKNOWN}
    candidates = names if mostly_labelled else roles | recurring
    return names if _converse({name: said[name] for name in candidates}, words) else set()


def _is_only_a_time(labels: dict[int, Label], blocks: list[Passage], index: int) -> bool:
    return index in labels and labels[index].name is None and labels[index].end == len(blocks[index].text)


def _converse(said: dict[str, list[str]], words: Language) -> bool:
    """Whether somebody asks and somebody else answers."""
    shares = {name: sum(bool(questions_in(text, words)) for text in texts) / len(texts) for name, texts in said.items()}
    asking = {name for name, share in shares.items() if share >= 0.2 or is_interviewer_label(name, words)}
    answering = {
        name
        for name, share in shares.items()
        if (share <= 0.7 or is_participant_label(name, words)) and not is_interviewer_label(name, words, said)
    }
    return bool(asking and answering) and len(asking | answering) > 1
