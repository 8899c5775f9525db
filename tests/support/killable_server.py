"""A server in a child process, for tests that kill it."""

import time

from dicekeeper.table.table import Table
from dicekeeper.web.server.hosting import hosted


def serve_until_killed(folder, pipe):
    with Table(folder) as table, hosted(table, 0) as site:
        pipe.send(site.port)
        time.sleep(120)
