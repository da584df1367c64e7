"""Trains the network on stretches of calls."""

import random
import sys
from collections.abc import Iterator, Sequence

import torch
from examples import Example, Truth
from network import Network
from torch import Tensor
from torch.nn import functional

from mom_listen.inputs import Spoken, Voice, features_of, windows_of
from mom_listen.outputs import KINDS, PITCH, PROBLEM

EPOCHS = 5
_RATE = 1e-3
_WARM_UP = 0.06
_SENTENCES_IN_A_STRETCH = 32
_SENTENCES_IN_A_STEP = 72
_WEIGHT_OF_AN_OBJECTION = 1.5

# The chance that a stretch is used in an epoch. Those below one are plentiful or less typical.
_CHANCE_BY_GENRE = {"made": 0.3, "client-review": 0.6, "research-call": 0.6}
_CHANCE_IF_GUESSED = 0.05
_CHANCE_IF_NOTHING_IS_LABELLED = 0.5


def fit(network: Network, examples: Sequence[Example], seed: int) -> None:
    chance = random.Random(seed)
    steps = [step for _ in range(EPOCHS) for step in _epoch(examples, chance)]
    trained = [weight for weight in network.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(trained, _RATE, weight_decay=0, fused=True)
    network.train()
    for number, stretches in enumerate(steps):
        progress = (number + 1) / len(steps)
        optimiser.param_groups[0]["lr"] = _RATE * min(progress / _WARM_UP, 1.02 - progress)
        outputs = outputs_for(network, [stretch.spoken for stretch in stretches])
        loss = _loss(outputs, stretches)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1)
        optimiser.step()
        print(f"\rStep {number + 1} of {len(steps)}", end="", file=sys.stderr)
    print(file=sys.stderr)
    network.eval()


def outputs_for(network: Network, stretches: Sequence[Sequence[Spoken]]) -> Tensor:
    """A row for each sentence of each stretch."""
    windows = [window for spoken in stretches for window in windows_of(spoken)]
    vectors = network.encoder(
        torch.cat([torch.from_numpy(window.tokens) for window in windows]),
        torch.cat([torch.from_numpy(window.voices) for window in windows]),
        torch.block_diag(*(torch.from_numpy(window.pooling) for window in windows)),
        [len(window.tokens) for window in windows],
    )
    pieces = vectors.split([len(spoken) for spoken in stretches])
    return torch.cat(
        [
            network.follower(piece, torch.from_numpy(features_of(spoken)))
            for piece, spoken in zip(pieces, stretches, strict=True)
        ]
    )


def _epoch(examples: Sequence[Example], chance: random.Random) -> Iterator[list[Example]]:
    stretches = [
        stretch
        for example in examples
        for stretch in _stretches(example, chance)
        if chance.random() < _chance_of_use(stretch)
    ]
    chance.shuffle(stretches)
    step: list[Example] = []
    for stretch in stretches:
        step.append(stretch)
        if sum(len(gathered.spoken) for gathered in step) >= _SENTENCES_IN_A_STEP:
            yield step
            step = []


def _stretches(example: Example, chance: random.Random) -> Iterator[Example]:
    """A long call is cut at other places in each epoch."""
    length = len(example.spoken)
    first_start = 0
    if length > _SENTENCES_IN_A_STRETCH:
        first_start = -chance.randrange(_SENTENCES_IN_A_STRETCH)
    for start in range(first_start, length, _SENTENCES_IN_A_STRETCH):
        cut = slice(max(start, 0), start + _SENTENCES_IN_A_STRETCH)
        yield example._replace(spoken=example.spoken[cut], truths=example.truths[cut])


def _chance_of_use(stretch: Example) -> float:
    if stretch.is_guessed:
        return _CHANCE_IF_GUESSED
    if stretch.genre == "made":
        return _CHANCE_BY_GENRE["made"]
    has_labels = any("none" not in truth.kinds or truth.problem for truth in stretch.truths)
    by_genre = _CHANCE_BY_GENRE.get(stretch.genre, 1)
    return by_genre if has_labels else by_genre * _CHANCE_IF_NOTHING_IS_LABELLED


def _loss(outputs: Tensor, stretches: Sequence[Example]) -> Tensor:
    """Each output is judged only on the sentences for which mom will use it."""
    truths = [truth for stretch in stretches for truth in stretch.truths]
    voices = torch.tensor([spoken.voice for stretch in stretches for spoken in stretch.spoken])
    may_answer = voices != Voice.INTERVIEWER
    may_pitch = voices != Voice.INTERVIEWEE
    losses = (
        _of_kinds(outputs[:, : len(KINDS)], truths) * may_answer
        + _of_flag(outputs[:, PROBLEM], [truth.problem for truth in truths]) * may_answer
        + _of_flag(outputs[:, PITCH], [truth.pitch for truth in truths]) * may_pitch / 2
    )
    return losses.mean()


def _of_kinds(outputs: Tensor, truths: Sequence[Truth]) -> Tensor:
    """Where two kinds are fair, it is their sum that should be high."""
    is_fair = torch.tensor([[kind in truth.kinds for kind in KINDS] for truth in truths])
    is_objection = torch.tensor([truth.kinds == {"objection"} for truth in truths])
    losses = -outputs.log_softmax(1).masked_fill(~is_fair, -torch.inf).logsumexp(1)
    return torch.where(is_objection, losses * _WEIGHT_OF_AN_OBJECTION, losses)


def _of_flag(outputs: Tensor, truths: Sequence[bool | None]) -> Tensor:
    wanted = torch.tensor([float(bool(truth)) for truth in truths])
    is_known = torch.tensor([truth is not None for truth in truths])
    return functional.binary_cross_entropy_with_logits(outputs, wanted, reduction="none") * is_known
