"""Downloading a backup of the data folder."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Response, send_file

from dicekeeper.system.files import DRAFT_PREFIX
from dicekeeper.table.refusals import writing
from dicekeeper.table.store.backup import backup_name, write_backup
from dicekeeper.web.access.checks import require_host
from dicekeeper.web.api.routing import ApiBlueprint
from dicekeeper.web.context import the_table

blueprint = ApiBlueprint("backup_api", __name__, tag="History", allow=require_host)


@blueprint.operation("GET /api/backup.zip", gives="application/zip")
def download_backup() -> Response:
    """All games, dice sets and settings, as `dicekeeper restore` takes them."""
    table = the_table()
    table.learning.wait()
    with writing(table.folder), ExitStack() as on_failure:
        # It may be too large for memory. The response closes it, which deletes it.
        file = on_failure.enter_context(TemporaryFile(prefix=DRAFT_PREFIX, dir=table.folder))
        write_backup(table.folder, file)
        on_failure.pop_all()
    size = file.tell()
    file.seek(0)
    response = send_file(file, "application/zip", as_attachment=True, download_name=backup_name())
    response.content_length = size
    return response
