"""What the camera says to the players."""

from engine.text import Text, counted, verbatim
from table.camera.choosing import Doubt
from table.camera.questions import Question
from table.camera.view import Status, View
from vision.quality import SMALLEST_DIE, Flaw
from vision.sources import Kind, Trouble

SLOWEST_RATE = 10

STATUSES = {
    Status.OFF: Text("No camera"),
    Status.OPENING: Text("Starting the camera"),
    Status.OFFLINE: Text("Camera offline"),
    Status.ENDED: Text("The video has ended"),
    Status.WAITING: Text("Waiting for dice"),
    Status.ROLLING: Text("Rolling"),
    Status.READING: Text("Reading"),
    Status.NEEDS_A_LOOK: Text("Needs a look"),
}

_FLAWS = {
    Flaw.SMALL: Text(
        "The dice are too small: under {pixels} pixels wide. "
        "Bring the camera closer, or choose a larger picture.",
        pixels=SMALLEST_DIE,
    ),
    Flaw.DARK: Text("The picture is too dark. Switch on a lamp, or move it closer."),
    Flaw.BLURRED: Text(
        "The dice are blurred. Wipe the lens, and focus the camera or lift it a little."
    ),
    Flaw.GLARE: Text("Glare hides a face. Move the lamp to one side, or dim it."),
}

_DOUBTS = {
    Doubt.UNSEEN: Text("These dice were not seen rolling. Do they count?"),
    Doubt.PIECEMEAL: Text("These dice landed at different times. Are they one roll?"),
    Doubt.SAME: Text("The dice moved and show the same as before. Was that the re-roll?"),
    Doubt.EARLY: Text("These were thrown before the game asked for them. Do they count?"),
    Doubt.UNDONE: Text("This roll was taken back. Throw again, or count it after all."),
    Doubt.WHOSE: Text("Whose throw is this?"),
    Doubt.STRAYED: Text("Dice landed in two zones at once. Are these a whole roll?"),
}


def source_name(view: View) -> Text:
    names = {Kind.PRACTICE: Text("Practice table"), Kind.PHONE: Text("A phone")}
    return names.get(view.kind) or verbatim(view.name) if view.kind else STATUSES[Status.OFF]


def outage(view: View) -> Text | None:
    """What is wrong with the source, and what to do about it."""
    if view.fault or view.trouble is None:
        return view.fault
    if view.kind is Kind.PHONE:
        return Text("The phone stopped sending pictures. Wake it, and keep its page in front.")
    if view.trouble is Trouble.FORBIDDEN:
        return Text(
            "You may not use {name}. Add yourself to the “video” group and log in again.",
            name=view.name,
        )
    if view.trouble is Trouble.FROZEN:
        return Text("{name} stopped sending new pictures. Check its connection.", name=view.name)
    if view.kind is Kind.WEBCAM:
        return Text(
            "{name} does not answer. Check its cable, that no other program is using it, "
            "and that this computer lets programs use the camera.",
            name=view.name,
        )
    return Text("{name} cannot be reached. Check that it is still there.", name=view.name)


def warnings(view: View) -> list[Text]:
    found = [_FLAWS[flaw] for flaw in view.flaws]
    if view.rate and view.rate < SLOWEST_RATE:
        found.append(
            Text(
                "Only {rate} pictures a second arrive, so quick throws may be missed. "
                "Add light, or choose a smaller picture.",
                rate=view.rate,
            )
        )
    return found


def asking(question: Question) -> Text:
    proposal = question.proposal
    open_slots = [slot for slot in proposal.slots if not slot.sure]
    if question.refusal:
        return question.refusal
    if proposal.surplus:
        return counted(
            "There is {count} die too many. Which is not part of the roll?",
            "There are {count} dice too many. Which are not part of the roll?",
            proposal.surplus,
        )
    if [slot.rolled.large for slot in open_slots if slot.die is None] == [True]:
        return Text("The big cube could not be read. What does it show?")
    if missing := sum(slot.die is None for slot in open_slots):
        return counted(
            "{count} die is missing. Throw it into view, or tap what it shows.",
            "{count} dice are missing. Throw them into view, or tap what they show.",
            missing,
        )
    if proposal.doubt:
        return _DOUBTS[proposal.doubt]
    return counted("What does this die show?", "What do these dice show?", len(open_slots))
