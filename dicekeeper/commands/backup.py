"""`dicekeeper backup`: saves the data folder as one zip file."""

from pathlib import Path

import click

from dicekeeper.cli_common import BadInput
from dicekeeper.data_folder import data_folder
from dicekeeper.system.files import atomic_file
from dicekeeper.table.refusals import writing
from dicekeeper.table.store.backup import backup_name, is_backup, write_backup


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
def command(file: Path) -> None:
    """Save all games, dice sets and settings in the zip file FILE. The table may be running.

    If FILE is a folder, the backup is made in it and named after the time.
    """
    with writing(file):
        if file.is_dir():
            file /= backup_name()
        if file.exists() and not (file.is_file() and (not file.stat().st_size or is_backup(file))):
            raise BadInput(f"{file} is there already, and is no backup. Choose another name.")
        with atomic_file(file.resolve()) as target:
            write_backup(data_folder(), target, leave_out=file.resolve())
    click.echo(f"Saved {file}. Keep it private: it holds the table's passwords.", err=True)
