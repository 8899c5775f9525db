"""`dicekeeper restore`: makes a backup the data folder's content."""

from pathlib import Path

import click

from dicekeeper.cli_common import BadInput
from dicekeeper.data_folder import data_folder
from dicekeeper.table.store.backup import checked_backup, has_data, swap_in
from dicekeeper.table.store.database import AlreadyRunning


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@click.option("--yes", is_flag=True, help="Replace the present data without asking.")
def command(file: Path, yes: bool) -> None:
    """Put back the backup FILE: a zip file, or a copy of a data folder.

    It is checked first, and what it replaces is kept. The table must be stopped.
    """
    folder = data_folder()
    try:
        with checked_backup(file, folder) as unpacked:
            if has_data(folder) and not yes and not _is_confirmed(folder):
                raise BadInput("Nothing was changed. To restore without being asked, add --yes.")
            kept = swap_in(unpacked, folder)
    except AlreadyRunning as error:
        raise BadInput(f"Dicekeeper is running on {folder}. Stop it, then restore.") from error
    click.echo(f"Restored {file}.", err=True)
    if kept:
        click.echo(f"What it replaced is kept in {kept}. Restore that to go back.", err=True)


def _is_confirmed(folder: Path) -> bool:
    question = f"The backup is whole. Replace the games, dice sets and settings in {folder}?"
    try:
        return click.confirm(question, err=True)
    except click.Abort:
        return False
