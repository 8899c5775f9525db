"""Options that several commands share."""

from typing import Literal, TypeAlias

import click

Tilt: TypeAlias = float | Literal["auto"] | None

_STEEPEST = 75


def _tilt(_context: click.Context, _option: click.Parameter, text: str | None) -> Tilt:
    if text is None:
        return None
    if text.strip().lower() == "auto":
        return "auto"
    try:
        degrees = float(text.removesuffix("°"))
    except ValueError:
        degrees = -1
    if not 0 <= degrees <= _STEEPEST:
        raise click.BadParameter(f"Give 0 to {_STEEPEST} degrees, or auto, not “{text}”.")
    return degrees


tilt_option = click.option(
    "--tilt",
    metavar="DEGREES|auto",
    callback=_tilt,
    help="The camera's angle off vertical, looking from the picture's bottom edge.",
)
