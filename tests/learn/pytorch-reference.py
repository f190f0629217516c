"""Writes networks and their outputs as PyTorch computes them, with the exporter that docs/guides/adapting.md shows.

Run it from the repository's root. The tests read only what it writes.
"""

import json
import re
from pathlib import Path

import torch
from torch.nn import Linear, ReLU, Sequential, Sigmoid, Tanh

manual = {}
exec(re.search(r"```python\n(.*?)```", Path("docs/guides/adapting.md").read_text("utf-8"), re.S)[1], manual)

torch.manual_seed(1)
models = [
    Sequential(Linear(16, 32), ReLU(), Linear(32, 8)),
    Sequential(Linear(7, 13), Tanh(), Linear(13, 5, bias=False), Sigmoid(), Linear(5, 2), Tanh()),
    Sequential(Linear(1, 3), Linear(3, 6), Sigmoid()),
]
cases = []
for model in models:
    inputs = torch.randn(6, model[0].in_features) * torch.tensor([[0], [0.1], [1], [1], [3], [10]])
    cases.append({"file": manual["to_miniwits"](model), "inputs": inputs.tolist(), "outputs": model(inputs).tolist()})

reference = {"pytorch": torch.__version__, "cases": cases}
Path("tests/fixtures/pytorch-networks.json").write_text(json.dumps(reference, separators=(",", ":")) + "\n")
