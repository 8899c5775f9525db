"""How a command turns down its input."""

import click


class BadInput(click.ClickException):
    """Exits 2 with this message, which names the cause and the way out."""

    exit_code = 2
