"""One recurrent operator run by onnxruntime, as an outside reference."""

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper

SLOTS = ["X", "W", "R", "B", "sequence_lens", "initial_h", "initial_c", "P"]


def blocks_in_order(cell, tensor, order):
    """The blocks of a cell's W, U or b, restacked in ONNX's order."""
    return torch.cat([tensor[cell.rows(block)] for block in order])


def run_onnx(operator, x, inputs, **attributes):
    """x (batch, time, I) -> h (batch, time, H), in float32.

    `inputs` are named as ONNX names them, without the axis of directions.
    """
    feed = {name: value[None] for name, value in inputs.items()}
    feed["X"] = x.transpose(0, 1)
    feed = {k: v.detach().numpy().astype(np.float32) for k, v in feed.items()}
    used = SLOTS[: max(map(SLOTS.index, feed)) + 1]
    node = helper.make_node(
        operator,
        [name if name in feed else "" for name in used],
        ["Y"],
        hidden_size=inputs["R"].shape[-1],
        **attributes,
    )

    def declare(name):
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)

    graph = helper.make_graph(
        [node], "g", [*map(declare, feed)], [declare("Y")]
    )
    opsets = [helper.make_opsetid("", 14)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=8)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    (y,) = session.run(None, feed)
    return torch.from_numpy(y[:, 0]).transpose(0, 1)
