"""Weighs the evidence that a prompt tells the model to question a person, for research."""

from dataclasses import dataclass

from mom_prompts.model import Agent, Text
from mom_prompts.recognition import CODING_AGENT_FILES
from mom_prompts.wording import Line, Mention, Topic, mentions_of


@dataclass(frozen=True)
class _Cue:
    in_opening: int
    """Its weight near the start of a prompt, which is where a role is given."""
    later: int


_CUES: dict[Topic, _Cue] = {
    "interviewing": _Cue(4, 2),
    "gathering-views": _Cue(3, 1),
    "questioning": _Cue(1, 1),
    "probing": _Cue(1, 1),
    "one-question": _Cue(1, 1),
    "interviewee": _Cue(1, 1),
    "other-role": _Cue(-5, 0),
    "analyst": _Cue(-3, 0),
    "processing": _Cue(-2, 0),
    "replies-with-data": _Cue(-1, 0),
    "authoring": _Cue(-4, 0),
    "job-interview": _Cue(-6, -3),
}
_ENOUGH = 4
_OPENING_CHARACTERS = 600
# After it has been made an interviewer, a model may be given these as further chores.
_CHORES: tuple[Topic, ...] = ("other-role", "analyst")


def interviewer_lines(agent: Agent) -> list[Line]:
    """The lines that an interviewer is given, or none if the file has no interviewer."""
    if role := agent.request.role:
        return agent.lines if role == "interviewer" else []
    if agent.file.name in CODING_AGENT_FILES:
        return []  # It may describe an interviewer, but it instructs a programmer.
    scores = [_score(prompt) for prompt in agent.prompts]
    if max(scores, default=0) < _ENOUGH:
        return []
    # A prompt that gives no role of its own is taken for a part of the interviewer's.
    its_prompts = [
        prompt
        for prompt, score in zip(agent.prompts, scores, strict=True)
        if score >= _ENOUGH or not _has_another_role(prompt)
    ]
    return list({line.block: line for prompt in its_prompts for line in prompt.lines}.values())


def _score(prompt: Text) -> int:
    opening = _cues_in(_opening_of(prompt))
    anywhere = _cues_in(prompt.lines)
    roles = [topic for topic in opening if topic == "interviewing" or topic in _CHORES]
    if roles[:1] == ["interviewing"]:
        opening = [topic for topic in opening if topic not in _CHORES]
    return sum(
        _CUES[topic].in_opening if topic in opening else _CUES[topic].later for topic in anywhere
    )


def _has_another_role(prompt: Text) -> bool:
    return bool(
        mentions_of(
            _opening_of(prompt), "any-role", "job-interview", "authoring", "processing", *_CHORES
        )
    )


def _cues_in(lines: list[Line]) -> list[Topic]:
    """Each once, in order."""
    mentions = [mention for mention in mentions_of(lines, *_CUES) if _counts(mention)]
    return list(dict.fromkeys(mention.topic for mention in mentions))


def _counts(mention: Mention) -> bool:
    """ "Never stack questions" tells of an interview, but "Never run a survey" does not."""
    return mention.is_instruction or mention.topic == "one-question"


def _opening_of(prompt: Text) -> list[Line]:
    opening = []
    length = 0
    for line in prompt.lines:
        if length > _OPENING_CHARACTERS:
            break
        opening.append(line)
        length += len(line.block.text)
    return opening
