"""Meeting a monster: the hero flees, or recruits help and then starts the fight."""

from dicekeeper.engine.dungeon_dice.fight import combat, scoring
from dicekeeper.engine.dungeon_dice.items import gear
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import Assistant, FightDie, Phase, Role, without
from dicekeeper.engine.dungeon_dice.terms import Ability, Side
from dicekeeper.engine.dungeon_dice.words import SIDES, die_name
from dicekeeper.engine.text import Text


def can_flee(play: Play) -> bool:
    return not scoring.in_force(play, Side.MONSTER, Ability.SURPRISE)


def flee(play: Play, seat: int) -> None:
    play.say("flee", Text("{name} flees.", name=play.names[seat]), seat)
    play.set(phase=Phase.TURN_END)


def help_obstacle(play: Play, seat: int) -> Text | None:
    """Why this hero cannot join."""
    fight = play.fight
    if fight.dismissed:
        return Text("An assistant was charmed away, so no other may be chosen.")
    if seat in fight.party:
        return Text("{name} is already in the fight.", name=play.names[seat])
    if len(fight.assistants) >= play.options.assistants:
        return Text("The fight has all the assistants that it may have.")
    return None


def recruits(play: Play) -> tuple[int, ...]:
    return tuple(seat for seat in play.clockwise(play.fight.hero) if not help_obstacle(play, seat))


def join(play: Play, assistant: Assistant) -> None:
    play.set_fight(assistants=(*play.fight.assistants, assistant))


def conscript(play: Play, charmer: int, seat: int) -> None:
    join(play, Assistant(seat, charmed_by=charmer, own_gear=play.hero(seat).equipped))
    text = Text(
        "{charmer} charms {name} into helping, and chooses their equipment.",
        charmer=play.names[charmer],
        name=play.names[seat],
    )
    play.say("charm", text, seat)


def dismiss(play: Play, charmer: Text | str, assistant: Assistant) -> None:
    """Nothing is committed yet, so the hero gets to think again."""
    play.set_fight(assistants=without(play.fight.assistants, [assistant]), dismissed=True)
    play.set(phase=Phase.ENCOUNTER)
    _release(play, assistant)
    name = play.names[assistant.seat]
    text = Text("{charmer} charms {name} out of the fight.", charmer=charmer, name=name)
    play.say("charm", text, assistant.seat)


def throw_dagger(play: Play, seat: int, die: str, side: Side) -> int:
    """Gives the dagger's place among the fight's dice."""
    text = Text(
        "{name} throws {die} for {side}.",
        name=play.names[seat],
        die=die_name(die),
        side=SIDES[side],
    )
    play.say("throw", text, seat, "G-10")
    return play.add_dice(FightDie(Role.THROWN, side, seat, die))[0]


def commit(play: Play) -> None:
    """A monster's Charm works once the recruiting is over (G-11). Then the others may act."""
    fight = play.fight
    charms = scoring.in_force(play, Side.MONSTER, Ability.CHARM)
    if charms and fight.assistants and not fight.dismissed:
        dismiss(play, die_name(fight.monster), fight.assistants[0])
        return
    play.set(phase=Phase.BEFORE_COMBAT)
    play.set_fight(asking=play.clockwise(fight.hero)[1:])


def begin_combat(play: Play) -> None:
    fight = play.fight
    names = tuple(play.names[seat] for seat in fight.party)
    text = Text("{names} against {monster}.", names=names, monster=die_name(fight.monster))
    play.say("fight", text, fight.hero)
    play.set(phase=Phase.COMBAT)
    combat.new_roll_off(play)


def disband(play: Play) -> None:
    """Thrown daggers return to their owners, and charmed heroes get their own gear back."""
    fight = play.fight
    fought = fight.winner is not None
    for seat in play.clockwise(fight.hero):
        hero = play.hero(seat)
        if hero.thrown and fought and seat not in fight.party:
            play.set_hero(seat, thrown=(), locked=hero.locked + hero.thrown)
        elif hero.thrown:
            play.set_hero(seat, thrown=())
            gear.receive(play, seat, hero.thrown)
    for assistant in fight.assistants:
        _release(play, assistant)
    play.set(fight=None, last_fight=fight if fought else None)


def _release(play: Play, assistant: Assistant) -> None:
    if assistant.charmed_by is not None:
        gone = without(assistant.own_gear, play.hero(assistant.seat).at_hand)
        gear.wear(play, assistant.seat, without(assistant.own_gear, gone))
