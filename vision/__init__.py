"""Pictures in, dice out. Knows no game."""

import os

# onnxruntime reads this once, as it loads. Nothing else stops its uploader and its device number.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
