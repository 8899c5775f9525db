"""What can be wrong with a dice set. Each message names the cause and the way out."""


class BadSet(ValueError):
    pass


class BadName(BadSet):
    pass


class SetFull(BadSet):
    pass


class NoSuchSet(BadSet):
    pass


class NotSaved(BadSet):
    pass
