"""Trains the listener from the labelled calls. Run it with `nox -s train`."""

import argparse
from pathlib import Path

import torch
from examples import made_examples, real_examples
from export import export
from fitting import fit
from network import Network
from safetensors.torch import load_file

from mom_listen import base


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", default="", metavar="TEAMS", help="hold out teams, such as ce")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=base.change_folder(), metavar="FOLDER")
    arguments = parser.parse_args()
    why_not = base.why_not_ready()
    if why_not:
        raise SystemExit(why_not)
    real = real_examples()
    examples = [example for example in real if example.id[0] not in arguments.without]
    examples += made_examples()
    torch.manual_seed(arguments.seed)
    network = Network(load_file(base.folder() / base.WEIGHTS.name))
    fit(network, examples, arguments.seed)
    export(network, arguments.output)


if __name__ == "__main__":
    main()
