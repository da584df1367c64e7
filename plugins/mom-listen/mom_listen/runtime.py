"""Runs the model on ONNX Runtime. Its weights are the base's plus our change."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from mom_core import Call, MomError
from mom_listen import base
from mom_listen.inputs import features_of, spoken_in, windows_of
from mom_listen.outputs import KINDS, Scores

# ONNX Runtime reports on its use to its makers, unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

ENCODER = "encoder.onnx"
FOLLOWER = "follower.onnx"
CHANGE = "change.safetensors"

_DECIMALS = 3
_ONLY_FATAL_ERRORS = 4
_Numbers = NDArray[np.float32]


class Model:
    def __init__(self, folder: Path) -> None:
        if base.missing_or_damaged():
            raise MomError("the model's files are damaged; run `mom listen setup` again")
        stored = load_file(folder / CHANGE)
        change = {name: values.astype(np.float32) for name, values in stored.items()}
        self._encoder = _session(folder / ENCODER, _own(change, "encoder") | dict(_base(change)))
        self._follower = _session(folder / FOLLOWER, _own(change, "follower"))

    def scores(self, call: Call) -> Scores:
        """Each window is run by itself, so no other call can sway its numbers."""
        spoken = spoken_in(call)
        vectors = [self._encoder.run(None, window._asdict())[0] for window in windows_of(spoken)]
        inputs = {"vectors": np.concatenate(vectors), "features": features_of(spoken)}
        [outputs] = self._follower.run(None, inputs)
        odds = np.exp(outputs.astype(np.float64))
        kinds, flags = np.split(odds, [len(KINDS)], axis=1)
        shares = np.hstack([kinds / kinds.sum(axis=1, keepdims=True), flags / (1 + flags)])
        scores: Scores = shares.round(_DECIMALS).tolist()
        return scores


def _own(change: Mapping[str, _Numbers], graph: str) -> dict[str, _Numbers]:
    """The weights of one graph that owe nothing to the base."""
    return {name: values for name, values in change.items() if name.startswith(f"{graph}/")}


def _base(change: Mapping[str, _Numbers]) -> Iterator[tuple[str, _Numbers]]:
    tables = ["embeddings.word_embeddings.weight", "embeddings.position_embeddings.weight"]
    changed = [name.removesuffix(".up") for name in change if name.endswith(".up")]
    with safe_open(base.folder() / base.WEIGHTS.name, "numpy") as weights:
        for name in tables:
            yield name, weights.get_tensor(name)
        for name in changed:
            yield name, weights.get_tensor(name) + change[f"{name}.up"] @ change[f"{name}.down"]


def _session(graph: Path, weights: Mapping[str, _Numbers]) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # Its older builds for Windows ignore the variable.
    options = onnxruntime.SessionOptions()
    options.log_severity_level = _ONLY_FATAL_ERRORS
    # Threads that wait by spinning slow a busy machine down several times over.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    values = [onnxruntime.OrtValue.ortvalue_from_numpy(weight) for weight in weights.values()]
    options.add_external_initializers(list(weights), values)
    return onnxruntime.InferenceSession(graph.read_bytes(), options, ["CPUExecutionProvider"])
