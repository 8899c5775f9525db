"""The ONNX networks, each behind a class that takes pictures and gives plain values."""
