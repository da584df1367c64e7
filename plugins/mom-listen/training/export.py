"""Writes a trained network as two ONNX graphs with no weights, and one file of what changed."""

import io
from pathlib import Path

import onnx
import torch
from network import FEATURES, WIDTH, Changed, Frozen, Network
from safetensors.torch import save
from torch import Tensor, nn

from mom_listen.runtime import CHANGE, ENCODER, FOLLOWER


def export(network: Network, folder: Path) -> None:
    """A weight of the base keeps the base's name, so that the runtime can find it there."""
    change: dict[str, Tensor] = {}
    names_in_base = {}
    for path, module in network.encoder.named_modules():
        if isinstance(module, Changed | Frozen):
            names_in_base[f"{path}.weight"] = module.name
        if isinstance(module, Changed):
            module.is_merged = True
            change[f"{module.name}.up"] = module.up
            change[f"{module.name}.down"] = module.down
    tokens = torch.zeros(5, dtype=torch.int64)
    encoder = _graph(
        network.encoder,
        {"tokens": tokens, "voices": tokens.clone(), "pooling": torch.zeros(2, 5)},
        {"tokens": {0: "tokens"}, "voices": {0: "tokens"}, "pooling": {0: "rows", 1: "tokens"}},
    )
    follower = _graph(
        network.follower,
        {"vectors": torch.zeros(3, WIDTH), "features": torch.zeros(3, FEATURES)},
        {"vectors": {0: "rows"}, "features": {0: "rows"}},
    )
    folder.mkdir(parents=True, exist_ok=True)
    for name, graph in ((ENCODER, encoder), (FOLLOWER, follower)):
        change |= _take_out_weights(graph, Path(name).stem, names_in_base)
        (folder / name).write_bytes(graph.SerializeToString())
    halved = {name: weight.detach().half() for name, weight in change.items()}
    (folder / CHANGE).write_bytes(save(halved))


def _graph(
    module: nn.Module, inputs: dict[str, Tensor], lengths: dict[str, dict[int, str]]
) -> onnx.ModelProto:
    written = io.BytesIO()
    torch.onnx.export(
        module,
        tuple(inputs.values()),
        written,
        input_names=list(inputs),
        dynamic_axes=lengths,
        do_constant_folding=False,
        opset_version=17,
        dynamo=False,
    )
    return onnx.load_from_string(written.getvalue())


def _take_out_weights(
    model: onnx.ModelProto, graph: str, names_in_base: dict[str, str]
) -> dict[str, Tensor]:
    """Returns those that the base does not have, each named after its graph."""
    own = {}
    new_names = {}
    for weight in model.graph.initializer:
        new_name = names_in_base.get(weight.name, f"{graph}/{weight.name}")
        if weight.name not in names_in_base:
            own[new_name] = torch.tensor(onnx.numpy_helper.to_array(weight))
        new_names[weight.name] = new_name
        weight.name = new_name
        onnx.external_data_helper.set_external_data(weight, location="given-at-run-time")
        weight.ClearField("raw_data")
    for node in model.graph.node:
        node.input[:] = [new_names.get(name, name) for name in node.input]
    return own
