"""Reading a request's body, within a limit."""

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from engine.json_text import parse_json
from engine.text import Text
from table.refusals import TooLarge

MEGABYTE = 2**20
LARGEST_BODY = 64 * MEGABYTE
LARGEST_JSON = MEGABYTE


def body_bytes(limit: int = LARGEST_BODY) -> bytes:
    """Whatever its content type claims: `curl --data-binary` calls everything a form."""
    check_length(limit)
    # A body sent in chunks has no length to check, and is cut off without a word at the maximum.
    request.max_content_length = limit + 1
    try:
        body = request.get_data(cache=False)
    except RequestEntityTooLarge as error:
        raise too_large(limit) from error
    if len(body) > limit:
        raise too_large(limit)
    return body


def json_body(limit: int = LARGEST_JSON) -> object:
    """No body at all counts as an empty object."""
    body = body_bytes(limit)
    return parse_json(body, Text("The request")) if body.strip() else {}


def check_length(limit: int = LARGEST_BODY) -> None:
    if (request.content_length or 0) > limit:
        raise too_large(limit)


def too_large(limit: int = LARGEST_BODY) -> TooLarge:
    size = f"{limit / MEGABYTE:.3g}"
    return TooLarge(Text("That is over {size} MB. Send something smaller.", size=size))
