"""A hero's turn from its start to its end, and the fame that ends the game."""

from dicekeeper.engine.dungeon_dice import heroes
from dicekeeper.engine.dungeon_dice.items import bags, gear
from dicekeeper.engine.dungeon_dice.play import Play
from dicekeeper.engine.dungeon_dice.state import Phase
from dicekeeper.engine.dungeon_dice.tasks import DrawDie
from dicekeeper.engine.dungeon_dice.terms import Ability, Bag
from dicekeeper.engine.dungeon_dice.words import die_names
from dicekeeper.engine.events import GAME_OVER
from dicekeeper.engine.text import Text, counted


def begin(play: Play, seat: int) -> None:
    bags.clear_the_table(play)
    play.set(phase=Phase.TURN, active=seat, turn=play.state.turn + 1)
    play.set_hero(seat, class_this_round=None)
    text = Text("Turn {number}: {name}", number=play.state.turn, name=play.names[seat])
    play.say("turn", text, seat, turn=play.state.turn)


def rest(play: Play, seat: int) -> None:
    name = play.names[seat]
    healed = heroes.heal(play, seat, 1 if play.options.rest_heals_one else play.hero(seat).wounds)
    text = counted(
        "{name} rests and heals {count} wound.",
        "{name} rests and heals {count} wounds.",
        healed,
        name=name,
    )
    play.say("rest", text if healed else Text("{name} rests.", name=name), seat, "DD-4")
    play.set(phase=Phase.TURN_END, last_fight=None)
    if heroes.has_passive(play, seat, Ability.MEMORIZE):
        play.first(DrawDie(seat, Bag.ONE_USE, Ability.MEMORIZE))


def end(play: Play) -> None:
    seat = play.state.active
    gear.take_up_a_class(play)
    if locked := play.hero(seat).locked:
        play.set_hero(seat, locked=())
        gear.receive(play, seat, locked)
        text = Text("{name} can use {dice} again.", name=play.names[seat], dice=die_names(locked))
        play.say("unlocked", text, seat)
    if not end_if_won(play):
        begin(play, play.clockwise(seat)[1])


def end_if_won(play: Play) -> bool:
    """Ends the game if anyone is famous enough. A tie goes to the active hero (DD-19)."""
    fame = {seat: heroes.fame(play, seat) for seat in play.clockwise(play.state.active)}
    famous = [seat for seat in fame if fame[seat] >= play.pack.fame.to_win]
    if not famous:
        return False
    winner = max(famous, key=fame.__getitem__)
    sources = tuple(
        Text("{source}: {amount}", amount=amount, source=source)
        for source, amount in heroes.fame_sources(play, winner)
    )
    text = Text(
        "{name} wins with {fame} fame ({sources}).",
        name=play.names[winner],
        fame=fame[winner],
        sources=sources,
    )
    play.say(GAME_OVER, text, winner, "DD-19" if len(famous) > 1 else None)
    play.set(phase=Phase.OVER, winners=(winner,))
    return True
