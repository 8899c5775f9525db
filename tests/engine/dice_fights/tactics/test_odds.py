"""The odds against brute force: every choice of dice, and every way in which they can land."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import compress, product
from math import prod
from random import Random

import pytest

from dicekeeper.engine.dice_fights.combat import damage_taken
from dicekeeper.engine.dice_fights.rules import HouseRules, Match, Rules
from dicekeeper.engine.dice_fights.state import Face, Fighter, Phase, Roll, State
from dicekeeper.engine.dice_fights.tactics.odds import Aim, odds_for
from dicekeeper.engine.record import Record, replay
from tests.support.fights import faces, fight, given, kept, move, roll

LOPSIDED = faces("xxxo$$")


def odds_after(*moves, aim=Aim.SURVIVE, reader=0, **setup):
    record = Record(**fight(*moves, **setup))
    game = record.create_game()
    *_, (_, outcome) = replay(game, record.moves)
    return odds_for(game.match, game.seen_by(outcome.state, reader), 0, aim)


def random_position(chance):
    """The first player chooses. Each of the others has kept their dice, or has yet to throw."""
    sides = chance.choice([{}, {"die_sides": LOPSIDED}, {"box_sides": LOPSIDED}])
    rules = Rules(box_value=3, **sides)

    def fighter(dice, thrown, ready):
        box = chance.random() < 0.4
        lying = Roll(tuple(chance.choices(tuple(Face), k=dice)), chance.choice(tuple(Face)))
        lying = lying if box else replace(lying, box=None)
        attack, defense, gold = chance.choices((1, 2, 3), k=3)
        life, bank = chance.randint(1, 4), chance.randint(0, 8)
        totals = (life, dice, bank, attack, defense, gold, box)
        return Fighter(*totals, roll=lying if thrown else None, ready=ready)

    first = [fighter(3, True, False), fighter(2, down := chance.random() < 0.5, down)]
    players = (*first, fighter(2, True, True))[: chance.choice((2, 3))]
    options = HouseRules(rerolls="in-turn", defend_each=chance.random() < 0.5)
    return Match(("A", "B", "C")[: len(players)], options, rules), State(players, phase=Phase.ROLL)


def landings(match, fighter, staying):
    """Each way for the dice to end up, with its chance."""
    sides = [match.rules.die_sides] * (fighter.dice - len(staying.faces))
    sides += [(staying.box,) if staying.box or not fighter.box else match.rules.box_sides]
    for landed in product(*map(Counter, sides)):
        shares = (Fraction(s.count(face), len(s)) for face, s in zip(landed, sides, strict=True))
        yield replace(fighter, roll=Roll((*staying.faces, *landed[:-1]), landed[-1])), prod(shares)


def brute_force(match, state, staying, target, price):
    me, *others = state.players
    theirs = [list(landings(match, each, each.roll or Roll(()))) for each in others]
    sums = Counter()
    for landed in product(landings(match, me, staying), *theirs):
        (mine, *rest), chance = (each for each, _ in landed), prod(p for _, p in landed)
        attack, defense, income = (match.strength(mine, face) for face in Face)
        attacks = [match.strength(each, Face.SWORD) for each in rest]
        taken = damage_taken(attacks, defense, defend_each=match.options.defend_each)
        victim = rest[target - 1]
        dealt = max(0, attack - match.strength(victim, Face.SHIELD))
        sums["dying"] += chance * (taken >= me.life)
        sums["taken"] += chance * min(taken, me.life)
        sums["kill"] += chance * (dealt >= victim.life)
        sums["dealt"] += chance * min(dealt, victim.life)
        sums["afford"] += chance * (taken < me.life and me.bank + income >= price)
    return sums


@pytest.mark.parametrize("seed", range(24))
def test_every_figure_is_exact_and_no_choice_of_dice_does_better(seed):
    match, state = random_position(Random(seed))
    lying = state.players[0].roll
    choices = {
        Roll(tuple(sorted(compress(lying.faces, stay))), box)
        for stay in product((0, 1), repeat=3)
        for box in (lying.box, None)
    }
    counted = cache(lambda staying, target: brute_force(match, state, staying, target, price=9))
    goals = {
        Aim.SURVIVE: lambda sums: (-sums["dying"], -sums["taken"]),
        Aim.DAMAGE: lambda sums: (sums["kill"], sums["dealt"]),
        Aim.ATTACK: lambda sums: sums["afford"],
    }
    for aim, goal in goals.items():
        odds = odds_for(match, state, 0, aim)
        for prospect in (odds.standing, odds.best or odds.standing):
            staying = replace(prospect.hand.kept, faces=tuple(sorted(prospect.hand.kept.faces)))
            true = counted(staying, prospect.target)
            for figure in ("dying", "taken", "kill", "dealt", *(["afford"] if aim.item else [])):
                assert getattr(prospect, figure) == true[figure]
        assert goal(true) == max(goal(counted(each, prospect.target)) for each in choices)


def test_one_shield_in_four_dice_saves_a_life():
    odds = odds_after(*given(0, life=1), roll(0, "oxx$$"), roll(1, "xxooo"), move("keep", 1))
    assert odds.standing.dying == 1
    assert odds.best.hand.kept.faces == ("shield",)
    assert odds.best.dying == odds.best.dying_at_worst == Fraction(2, 3) ** 4


def test_a_rival_who_may_still_re_roll_is_a_danger_of_its_own():
    odds = odds_after(*given(0, life=1), roll(0, "ooo$$"), roll(1, "xxx$$"))
    assert (odds.standing.dying, odds.standing.dying_at_worst) == (0, 1 - Fraction(2, 3) ** 2)
    assert odds.best.hand.picked_up.faces == ("bag", "bag")


def test_dice_that_already_reach_the_aim_are_kept():
    odds = odds_after(roll(0, "$$$xo"), roll(1, "xxxxx"), aim=Aim.DIE)
    assert (odds.best, odds.choosing, odds.standing.afford) == (None, True, 1)


def test_saving_up_keeps_the_shield_that_keeps_the_saver_alive():
    moves = (*given(0, life=1), roll(0, "o$$xx"), roll(1, "xoooo"), move("keep", 1))
    best = odds_after(*moves, aim=Aim.DIE).best
    assert (best.hand.picked_up.faces, best.afford) == (("sword", "sword"), Fraction(5, 9))


def test_a_declared_re_roll_counts_only_once_it_is_revealed():
    rolls = (*given(0, life=1), roll(0, "ooo$$"), roll(1, "xxx$$"))
    declared = move("declare", 1, faces=["bag"])
    secret = odds_after(*rolls, declared, rerolls="strict")
    assert secret.standing == odds_after(*rolls, move("keep", 1), rerolls="strict").standing
    revealed = odds_after(*rolls, declared, move("keep", 0), rerolls="strict")
    assert (revealed.standing.dying, revealed.choosing) == (Fraction(1, 3), False)


def test_there_are_no_odds_in_the_shop_or_for_a_mountain_of_dice():
    assert odds_after(*kept("$$$$$", "ooooo")) is None
    assert odds_after(*given(0, dice=120), *given(1, dice=11)) is None
