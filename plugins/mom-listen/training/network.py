"""The model, in torch: MiniLM with a low-rank change, and a recurrent layer over the whole call."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from mom_listen.inputs import Voice
from mom_listen.outputs import COLUMNS

WIDTH = 384
FEATURES = len(Voice) + 1
_LAYERS = 6
_ATTENTION_HEADS = 12
_RANK = 32
_MEMORY = 128
_DROPOUT = 0.1

Base = Mapping[str, Tensor]


class Changed(nn.Module):
    """A frozen matrix of the base, plus the product of two thin ones that are trained."""

    def __init__(self, base: Base, name: str) -> None:
        super().__init__()
        self.name = f"{name}.weight"
        outputs, inputs = base[self.name].shape
        self.weight = nn.Parameter(base[self.name], requires_grad=False)
        self.bias = nn.Parameter(base[f"{name}.bias"].clone())
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / (3 * inputs) ** 0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))
        self.is_merged = False

    def forward(self, states: Tensor) -> Tensor:
        result = functional.linear(states, self.weight, self.bias)
        if self.is_merged:
            return result
        return torch.addmm(result, functional.linear(states, self.down), self.up.T)


def _norm(base: Base, name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(WIDTH, eps=1e-12)
    norm.load_state_dict({"weight": base[f"{name}.weight"], "bias": base[f"{name}.bias"]})
    return norm


class Layer(nn.Module):
    def __init__(self, base: Base, name: str) -> None:
        super().__init__()
        self.query = Changed(base, f"{name}.attention.self.query")
        self.key = Changed(base, f"{name}.attention.self.key")
        self.value = Changed(base, f"{name}.attention.self.value")
        self.mix = Changed(base, f"{name}.attention.output.dense")
        self.norm_of_attention = _norm(base, f"{name}.attention.output.LayerNorm")
        self.widen = Changed(base, f"{name}.intermediate.dense")
        self.narrow = Changed(base, f"{name}.output.dense")
        self.norm = _norm(base, f"{name}.output.LayerNorm")
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, states: Tensor, lengths: Sequence[int] | None) -> Tensor:
        """Windows lie end to end, so no time goes on padding. With no `lengths`, there is one."""
        parts = [self.query(states), self.key(states), self.value(states)]
        if lengths is None:
            attended = _attend(*parts)
        else:
            windows = zip(*(part.split(list(lengths)) for part in parts), strict=True)
            attended = torch.cat([_attend(*window) for window in windows])
        states = self.norm_of_attention(states + self.dropout(self.mix(attended)))
        widened = functional.gelu(self.widen(states))
        return self.norm(states + self.dropout(self.narrow(widened)))


def _attend(*parts: Tensor) -> Tensor:
    shape = (1, -1, _ATTENTION_HEADS, WIDTH // _ATTENTION_HEADS)
    query, key, value = (part.reshape(shape).transpose(1, 2) for part in parts)
    attended = functional.scaled_dot_product_attention(query, key, value)
    return attended.transpose(1, 2).reshape(-1, WIDTH)


class Frozen(nn.Module):
    """A table of the base, which training leaves as it is."""

    def __init__(self, base: Base, name: str) -> None:
        super().__init__()
        self.name = f"{name}.weight"
        self.weight = nn.Parameter(base[self.name], requires_grad=False)


class Encoder(nn.Module):
    """Gives a vector for each sentence of a window."""

    def __init__(self, base: Base) -> None:
        super().__init__()
        self.words = Frozen(base, "embeddings.word_embeddings")
        self.positions = Frozen(base, "embeddings.position_embeddings")
        first_segment = base["embeddings.token_type_embeddings.weight"][0]
        self.voices = nn.Parameter(first_segment.repeat(len(Voice), 1))
        self.norm = _norm(base, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(
            Layer(base, f"encoder.layer.{number}") for number in range(_LAYERS)
        )
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(
        self, tokens: Tensor, voices: Tensor, pooling: Tensor, lengths: Sequence[int] | None = None
    ) -> Tensor:
        places = torch.cat([torch.arange(length) for length in lengths or [tokens.shape[0]]])
        states = self.words.weight[tokens] + self.positions.weight[places] + self.voices[voices]
        states = self.dropout(self.norm(states))
        for layer in self.layers:
            states = layer(states, lengths)
        return pooling @ states


class Follower(nn.Module):
    """Follows a call's sentences both ways, and scores each in the light of the others."""

    def __init__(self) -> None:
        super().__init__()
        self.memory = nn.GRU(WIDTH + FEATURES, _MEMORY, bidirectional=True)
        self.outputs = nn.Linear(WIDTH + 2 * _MEMORY, COLUMNS)
        self.dropout = nn.Dropout(2 * _DROPOUT)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        vectors = self.dropout(vectors)
        context, _ = self.memory(torch.cat([vectors, features], 1).unsqueeze(1))
        return self.outputs(torch.cat([vectors, self.dropout(context[:, 0])], 1))


class Network(nn.Module):
    def __init__(self, base: Base) -> None:
        super().__init__()
        self.encoder = Encoder(base)
        self.follower = Follower()
