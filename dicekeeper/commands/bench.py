"""`dicekeeper bench`: measures speed and memory on this machine."""

import importlib
import json
import pkgutil
from dataclasses import asdict

import click

from dicekeeper import bench
from dicekeeper.bench import games
from dicekeeper.bench.figure import Figure
from dicekeeper.commands.common import BadInput


@click.command()
@click.argument("parts", metavar="[PART]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each figure.")
@click.option("--list", "only_list", is_flag=True, help="Name the parts and run none.")
def command(parts: tuple[str, ...], as_json: bool, only_list: bool) -> None:
    """Measure speed and memory. Exits 1 if a figure misses its target.

    With no PART, runs all but those that take many minutes.
    """
    modules = {
        found.name: importlib.import_module(f"{package.__name__}.{found.name}")
        for package in (bench, games)
        for found in pkgutil.iter_modules(package.__path__)
    }
    known = {name: module for name, module in modules.items() if hasattr(module, "measure")}
    if strange := [part for part in parts if part not in known]:
        raise BadInput(f"There is no part called {strange[0]}. There are: {', '.join(known)}.")
    if only_list:
        for name, module in known.items():
            click.echo(f"{name:<14}{(module.__doc__ or '').splitlines()[0]}")
        return
    missed = False
    for part in parts or [name for name in known if not getattr(known[name], "LONG", False)]:
        for figure in known[part].measure():
            missed |= figure.missed
            line = json.dumps({"part": part, **asdict(figure)})
            click.echo(line if as_json else f"{part:<14}{_as_text(figure)}")
    click.get_current_context().exit(int(missed))


def _as_text(figure: Figure) -> str:
    bounds = {"at most": figure.at_most, "at least": figure.at_least}
    targets = ", ".join(f"{word} {bound:g}" for word, bound in bounds.items() if bound is not None)
    verdict = f" ({'MISSED: ' if figure.missed else ''}{targets})" if targets else ""
    return f"{figure.name}: {figure.value:.4g} {figure.unit}".rstrip() + verdict
