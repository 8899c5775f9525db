"""A roll from one photo. It counts only if there is no doubt about any die."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from engine.data import plain_word, quoted
from engine.refusals import IllegalMove, Malformed
from engine.rolls import ExpectedRoll, Rolled
from engine.text import Text
from table.refusals import TooLarge
from table.sightings import LARGE, Sighting
from table.snapshot import Snapshot
from table.steps import Source
from table.table import Table
from vision.dice import Die, Image
from vision.pictures import BadPicture, PictureTooLarge, decode_picture

# A phone's photo takes hundreds of megabytes to decode, and eight phones may send one at once.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class PhotoRoll:
    snapshot: Snapshot
    seen: tuple[Die, ...]
    faces: tuple[str | None, ...]
    """The roll from left to right, a large die last. None where the reader is unsure."""
    doubt: Text | None
    """Why it was not played."""


def play_photo(
    table: Table,
    snapshot: Snapshot,
    player: int,
    photo: bytes,
    *,
    move: str | None = None,
    box: str | None = None,
) -> PhotoRoll:
    """`move` insists on one type of roll, and `box` gives the face of the large die."""
    expected = snapshot.awaited_roll(player)
    _check_move(snapshot, expected, move)
    given = _given_large_die(snapshot, expected, box)
    with _ONE_AT_A_TIME:
        image = decoded_photo(photo)
        seen = tuple(table.reading.reader().read(image, expected=expected.readable_faces))
    small, large = _in_play(snapshot, expected, seen)
    read = small if given else small + large
    dice = [*(Rolled(die.face, die.kind, die in large) for die in read), *given]
    faces = (*(die.face if die.sure else None for die in read), *(die.face for die in given))
    if doubt := _doubt(expected, read, dice):
        return PhotoRoll(snapshot, seen, faces, doubt)
    after = table.roll(
        snapshot.id,
        player,
        dice,
        version=snapshot.version,
        source=Source.PHOTO,
        sighting=Sighting(image, read),
    )
    return PhotoRoll(after, seen, faces, None)


def _check_move(snapshot: Snapshot, expected: ExpectedRoll, move: str | None) -> None:
    if move is not None and plain_word(move) != expected.move:
        raise IllegalMove(
            Text(
                "{name} cannot play “{move}” now, only: {moves}.",
                name=snapshot.game.players[expected.player],
                move=quoted(move),
                moves=expected.move,
            )
        )


def _given_large_die(snapshot: Snapshot, expected: ExpectedRoll, face: str | None) -> list[Rolled]:
    if face is None:
        return []
    for handful in expected.handfuls:
        if handful.large:
            return [Rolled(handful.counts_as(str(plain_word(face))), handful.kind, large=True)]
    name = snapshot.game.players[expected.player]
    raise IllegalMove(Text("{name} does not own the game box.", name=name))


def decoded_photo(photo: bytes) -> Image:
    try:
        return decode_picture(photo, "The photo")
    except PictureTooLarge as error:
        raise TooLarge(Text("The photo has too many pixels. Send a smaller copy.")) from error
    except BadPicture as error:
        raise Malformed(
            Text("That is not a picture, or a damaged one. Use JPEG, PNG, WebP, HEIC, BMP or TIFF.")
        ) from error


def _in_play(
    snapshot: Snapshot, expected: ExpectedRoll, seen: Sequence[Die]
) -> tuple[tuple[Die, ...], tuple[Die, ...]]:
    """The ordinary dice and the large ones, without the trackers that lie beside them."""
    trackers = {tracker.kind for tracker in snapshot.game.trackers(snapshot.state)}
    trackers -= {handful.kind for handful in expected.handfuls}
    dice = sorted((die for die in seen if die.kind not in trackers), key=lambda die: die.box)
    if len(dice) < 2 or not any(handful.large for handful in expected.handfuls):
        return tuple(dice), ()
    giant = max(dice, key=lambda die: die.box.size)
    others = tuple(die for die in dice if die is not giant)
    stands_out = giant.box.size > LARGE * median(die.box.size for die in others)
    return (others, (giant,)) if stands_out else (tuple(dice), ())


def _doubt(expected: ExpectedRoll, read: Sequence[Die], dice: Sequence[Rolled]) -> Text | None:
    if not read:
        return Text("No dice were found in the photo. Take it from above, closer to the dice.")
    if not all(die.sure for die in read) and expected.count in (None, len(dice)):
        return Text("Not every die was read for sure. Take another photo, or enter the roll.")
    try:
        expected.checked(dice)
    except IllegalMove as refusal:
        return refusal.text
    return None
