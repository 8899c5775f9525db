"""Turns a network's inner layers to 8-bit integers, which a CPU multiplies about twice as fast."""

import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import onnx
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quantize_static

_FEWEST_CHANNELS = 32
"""A layer with a narrower input is no faster in integers, and would lose a dim picture's detail."""
_FOLLOWERS = {"Relu", "Add", "Concat", "Resize"}


def quantised(model: onnx.ModelProto, inputs: Iterator[dict[str, NDArray[Any]]]) -> onnx.ModelProto:
    """`inputs` show what range of values each layer has to hold."""
    # Its only warning advises a slimming that the export has already done.
    logging.disable(logging.WARNING)
    try:
        with tempfile.TemporaryDirectory() as folder:
            source, result = Path(folder, "floats.onnx"), Path(folder, "integers.onnx")
            onnx.save(model, source)
            quantize_static(
                source,
                result,
                SimpleNamespace(get_next=lambda: next(inputs, None)),
                nodes_to_quantize=list(_inner_nodes(model.graph)),
                activation_type=QuantType.QUInt8,
                weight_type=QuantType.QInt8,
                per_channel=True,
                # Weights of 7 bits, because sums of 8-bit ones overflow on a CPU without VNNI.
                reduce_range=True,
            )
            return onnx.load(result)
    finally:
        logging.disable(logging.NOTSET)


def _inner_nodes(graph: onnx.GraphProto) -> Iterator[str]:
    """The last layers, which no ReLU follows, keep the fine steps that scores and boxes need."""
    shapes = {weights.name: weights.dims for weights in graph.initializer}
    rectified = {node.input[0] for node in graph.node if node.op_type == "Relu"}
    integers: set[str] = set()
    for node in graph.node:
        if node.op_type == "Conv":
            is_inner = node.output[0] in rectified and shapes[node.input[1]][1] >= _FEWEST_CHANNELS
        else:
            is_inner = node.op_type in _FOLLOWERS and node.input[0] in integers
        if is_inner:
            integers.add(node.output[0])
            yield node.name
