"""`python run.py translate [CODE...]`"""

import sys

import click
from babel import Locale, UnknownLocaleError

from dicekeeper.web.language import CATALOGUES, languages
from dicekeeper.web.translations import catalogues
from dicekeeper.web.translations.catalogues import uses


@click.command()
@click.argument("codes", nargs=-1, metavar="[CODE]...")
def translate(codes: tuple[str, ...]) -> None:
    """Update every catalogue, or start one for CODE, and list what is left to translate."""
    for code in codes:
        try:
            Locale(code)
        except (UnknownLocaleError, ValueError):
            raise click.BadParameter(f"“{code}” is not a language code, such as fr.") from None
    said = list(uses())
    left = 0
    for code in codes or languages()[1:]:
        path = CATALOGUES / f"{code}.po"
        catalogue = catalogues.read(path)
        catalogues.update(catalogue, said)
        catalogues.write(catalogue, path)
        for fault in catalogues.faults(catalogue, said):
            click.echo(f"{path.name}: {fault}")
            left += 1
    click.echo(f"Messages left to fix: {left}", err=True)
    sys.exit(1 if left else 0)


if __name__ == "__main__":
    translate(prog_name="python run.py translate")
