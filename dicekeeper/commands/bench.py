"""`dicekeeper bench`: measures the product on this machine, against its targets."""

import importlib
import json
import pkgutil
import traceback
from collections.abc import Iterator
from dataclasses import asdict
from types import ModuleType

import click

from dicekeeper import bench
from dicekeeper.bench import games
from dicekeeper.bench.figure import Figure
from dicekeeper.cli_common import BadInput


@click.command()
@click.argument("parts", metavar="[PART]...", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Also run the parts that take minutes.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each figure.")
@click.option("--list", "only_list", is_flag=True, help="Name the parts and run none.")
def command(parts: tuple[str, ...], everything: bool, as_json: bool, only_list: bool) -> None:
    """Measure accuracy, speed and memory. Ends with every missed target, and then exits 1.

    With no PART, runs all but those that take many minutes.
    """
    known = _known_parts()
    if strange := [part for part in parts if part not in known]:
        raise BadInput(f"There is no part called {strange[0]}. There are: {', '.join(known)}.")
    if only_list:
        for name, module in known.items():
            click.echo(f"{name:<14}{(module.__doc__ or '').splitlines()[0]}")
        return
    long = [name for name, module in known.items() if getattr(module, "LONG", False)]
    left_out = [] if parts or everything else long
    missed = []
    for part in parts or [name for name in known if name not in left_out]:
        for figure in _figures_of(known[part]):
            line = f"{part:<14}{_as_text(figure)}"
            fields = {"part": part, **asdict(figure), "missed": figure.missed}
            click.echo(json.dumps(fields) if as_json else line)
            if figure.missed:
                missed.append(line)
    click.echo("\n".join([f"\nTargets missed: {len(missed)}", *missed]), err=True)
    if left_out:
        click.echo(f"Not measured: {', '.join(left_out)}. Name them, or add --all.", err=True)
    click.get_current_context().exit(1 if missed else 0)


def _known_parts() -> dict[str, ModuleType]:
    modules = {
        found.name: importlib.import_module(f"{package.__name__}.{found.name}")
        for package in (bench, games)
        for found in pkgutil.iter_modules(package.__path__)
    }
    return {name: module for name, module in modules.items() if hasattr(module, "measure")}


def _figures_of(part: ModuleType) -> Iterator[Figure]:
    """A part that breaks has missed its targets, and must not hide those of the others."""
    try:
        yield from part.measure()
    except Exception:
        traceback.print_exc()
        yield Figure("Errors that ended this part early", 1, "", at_most=0)


def _as_text(figure: Figure) -> str:
    bounds = {"at most": figure.at_most, "at least": figure.at_least}
    targets = ", ".join(f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None)
    verdict = f" ({'MISSED: ' if figure.missed else ''}{targets})" if targets else ""
    return f"{figure.name}: {figure.value:.4g} {figure.unit}".rstrip() + verdict
