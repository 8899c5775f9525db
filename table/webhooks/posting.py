"""One POST to the very address that was given: through no proxy, and following no redirect."""

import ssl
from base64 import b64encode
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import quote, unquote, urlsplit

from engine.text import Text

TIMEOUT_SECONDS = 5.0
_PASSING_TROUBLE = (408, 429, *range(500, 600))
_AS_TYPED = "%/:=&?~+!$,;'@()*[]"


@dataclass(frozen=True)
class Failure:
    why: Text
    """Our own words, as a library's may hold the address."""
    worth_retrying: bool


def post(url: str, body: bytes) -> Failure | None:
    try:
        status = _status_of_posting(url, body)
    except ssl.SSLCertVerificationError:
        return Failure(Text("Its certificate is not trusted."), worth_retrying=False)
    except TimeoutError:
        return Failure(Text("It did not answer in time."), worth_retrying=True)
    except (OSError, HTTPException):
        return Failure(Text("It could not be reached."), worth_retrying=True)
    if 200 <= status < 300:
        return None
    return Failure(Text("It answered {status}.", status=status), status in _PASSING_TROUBLE)


def _status_of_posting(url: str, body: bytes) -> int:
    parts = urlsplit(url)
    headers = {"Content-Type": "application/json", "User-Agent": "Dicekeeper"}
    if parts.username:
        login = unquote(f"{parts.username}:{parts.password or ''}").encode()
        headers["Authorization"] = f"Basic {b64encode(login).decode()}"
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    port = parts.port or kind.default_port
    with closing(kind(parts.hostname or "", port, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("POST", quote(target, safe=_AS_TYPED), body, headers)
        with connection.getresponse() as response:
            return response.status
