"""A dice set as it is stored and shared: a zip file of `set.json` and a PNG for each example."""

import io
import json
import struct
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from dicekeeper.system.text import decode_text
from dicekeeper.vision.dice import Lean
from dicekeeper.vision.pictures import BadPicture, decode_picture
from dicekeeper.vision.teaching.dice_set import MOST_EXAMPLES, DiceSet
from dicekeeper.vision.teaching.errors import BadSet
from dicekeeper.vision.teaching.example import SIDE, Example
from dicekeeper.vision.teaching.names import face_name, set_name

FORMAT = 1
MOST_BYTES = 64 * 2**20
_MANIFEST = "set.json"
_LARGEST_PICTURE, _LARGEST_MANIFEST = 256 * 2**10, 2**20
_PNG_HEADER = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", SIDE, SIDE)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, UnicodeError)
_Slope = Annotated[float, Field(ge=-1, le=1)]


class _Entry(BaseModel, coerce_numbers_to_str=True):
    face: str
    picture: str
    origin: str = Field(default="", pattern=r"^[0-9a-f-]{0,24}$")
    lean: tuple[_Slope, _Slope] | None = None


class _Version(BaseModel):
    format: int = Field(default=FORMAT, ge=1)


class _Manifest(_Version):
    name: str
    examples: list[_Entry] = Field(max_length=MOST_EXAMPLES)


def packed(dice_set: DiceSet) -> bytes:
    pictures = {f"examples/{example.id}.png": example for example in dice_set.examples}
    entries = [
        _Entry(face=each.face, picture=name, origin=each.origin, lean=each.lean)
        for name, each in pictures.items()
    ]
    examples = [entry.model_dump(exclude_defaults=True) for entry in entries]
    manifest = {"format": FORMAT, "name": dice_set.name, "examples": examples}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1, ensure_ascii=False))
        for name, example in pictures.items():
            archive.writestr(name, example.png)
    return data.getvalue()


def unpacked(data: bytes, source: str) -> DiceSet:
    """Reads in memory, so no name inside the archive ever becomes a path."""
    try:
        if len(data) > MOST_BYTES:
            raise BadSet(f"It is over {MOST_BYTES // 2**20} MB.")
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            folder, manifest = _manifest(archive)
            examples = [_example(archive, folder, entry) for entry in manifest.examples]
        return DiceSet(set_name(manifest.name)).with_examples(examples)
    except (BadSet, BadPicture) as error:
        raise BadSet(f"{source} is not a dice set that can be opened. {error}") from error
    except (*_DAMAGE, ValueError) as error:
        raise BadSet(f"{source} is not a zip file, or is damaged. Export it again.") from error


def _manifest(archive: zipfile.ZipFile) -> tuple[PurePosixPath, _Manifest]:
    # Unzipped and zipped again, everything lies one folder down.
    names = [name for name in archive.namelist() if PurePosixPath(name).name == _MANIFEST]
    if not names:
        raise BadSet(f"It holds no {_MANIFEST}.")
    text = decode_text(_member(archive, min(names, key=len), _LARGEST_MANIFEST))
    try:
        if _Version.model_validate_json(text).format > FORMAT:
            raise BadSet("It comes from a newer Dicekeeper. Update this one.")
        return PurePosixPath(min(names, key=len)).parent, _Manifest.model_validate_json(text)
    except ValidationError as error:
        fault = error.errors()[0]
        where = "".join(f"{part}: " for part in fault["loc"])
        raise BadSet(f"{_MANIFEST}: {where}{fault['msg']}.") from error


def _example(archive: zipfile.ZipFile, folder: PurePosixPath, entry: _Entry) -> Example:
    png = _member(archive, str(folder / entry.picture.strip()), _LARGEST_PICTURE)
    if not png.startswith(_PNG_HEADER):
        raise BadSet(f"{entry.picture} is not a PNG of {SIDE} by {SIDE} pixels.")
    decode_picture(png, entry.picture)
    return Example(face_name(entry.face), png, entry.origin, entry.lean and Lean(*entry.lean))


def _member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    try:
        method = archive.getinfo(name).compress_type
    except KeyError:
        raise BadSet(f"{name} is missing from it.") from None
    # The other methods unpack without limit, however little is asked for.
    if method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadSet(f"{name} is packed in an unusual way. Zip it with the usual settings.")
    with archive.open(name) as member:
        data = member.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise BadSet(f"{name} is over {most_bytes // 2**10} KB.")
    return data
