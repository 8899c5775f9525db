"""The table's own ways of saying no, beside the engine's."""

from engine.refusals import IllegalMove, Refusal


class NotFound(Refusal):
    code = "not-found"


class Stale(Refusal):
    """The request answers a question that is no longer being asked."""

    code = "stale"


class Forbidden(Refusal):
    code = "forbidden"


class TooLarge(Refusal):
    code = "too-large"


class Conflict(IllegalMove):
    """A correction would make a later move impossible."""

    code = "conflict"


class StoreFault(Refusal):
    """The data folder cannot be read or written."""

    code = "storage"
