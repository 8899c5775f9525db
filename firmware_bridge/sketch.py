"""The Arduino sketch, for those who have Dicekeeper installed but no copy of its source."""

import io
import zipfile
from pathlib import Path

SKETCH = Path(__file__).with_name("dicekeeper_leds")


def sketch_archive() -> bytes:
    """A zip file holding the folder that the Arduino IDE opens."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted(SKETCH.iterdir()):
            archive.writestr(f"{SKETCH.name}/{source.name}", source.read_bytes())
    return packed.getvalue()
