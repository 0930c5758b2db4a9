"""The one form in which a study stores a network's weights.

Entry KEY of the `state_dict` of the network NAME is the array "NAME/KEY". If
there is an array "NAME/KEY.scale", the weights are the product of the two.
"""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn

from ..validation import require_one_of

Arrays = dict[str, np.ndarray]


def to_bytes(weight: Tensor) -> tuple[np.ndarray, np.ndarray]:
    """A matrix as one signed byte per entry, and one scale per row."""
    weight = weight.detach().cpu().float()
    scale = weight.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
    return (weight / scale).round().char().numpy(), scale.numpy()


def write_weights(name: str, model: nn.Module, bits: int = 32) -> Arrays:
    """A model's weights as arrays. With 8 bits, its vectors keep 32."""
    require_one_of("bits", bits, (8, 16, 32))
    arrays = {}
    for key, value in model.state_dict().items():
        if bits == 8 and value.ndim == 2:
            arrays[key], arrays[f"{key}.scale"] = to_bytes(value)
        else:
            arrays[key] = (
                value.cpu().numpy().astype("f2" if bits == 16 else "f4")
            )
    return {f"{name}/{key}": value for key, value in arrays.items()}


def read_weights(
    arrays: Mapping[str, np.ndarray], name: str
) -> dict[str, Tensor]:
    """The `state_dict` that `write_weights` stored under `name`."""
    names = {key.partition("/")[0] for key in arrays if "/" in key}
    require_one_of("name", name, sorted(names))
    return {
        key.removeprefix(f"{name}/"): torch.from_numpy(
            value * arrays.get(f"{key}.scale", 1)
        ).float()
        for key, value in arrays.items()
        if key.startswith(f"{name}/")
        and not key.endswith((".scale", "/settings"))
    }
