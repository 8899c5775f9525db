"""Finds what a file gives away of the computer that made it."""

import io
import os
import re
import zipfile

PATH = re.compile(rb"(?=(/[\w-]+/[\w-][\w.-]*))")
EVERYONES = ("bin", "dev", "etc", "lib", "proc", "run", "sbin", "sys", "usr", "var")
"""Top folders that mean the same on any Linux."""
SOMEONES = re.compile(rb"(?<![a-z])/(?:home|Users)/\w+/|[A-Z]:\\+Users\\|/(?:site|dist)-packages/")
REGISTRY = re.compile(rb"(?:pypi|pythonhosted|npmjs|yarnpkg|anaconda|deb\.debian)\.(?:org|com)")


def traces_in(data):
    """Paths and package registries. Checkpoints, dice sets and wheels are searched unpacked."""
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [name.encode() + b"\n" + archive.read(name) for name in archive.namelist()]
        return set().union(*map(traces_in, parts))
    paths = {path.decode() for path in PATH.findall(data)}
    here = {path for path in paths if path.split("/")[1] not in EVERYONES and _exists(path)}
    return here | {found.decode() for found in SOMEONES.findall(data) + REGISTRY.findall(data)}


def _exists(path):
    return os.path.exists(path)  # noqa: PTH110 (pathlib raises for a name that is too long)
