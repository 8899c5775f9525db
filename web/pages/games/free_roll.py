"""What the free roll board needs of the engine."""

from flask import Blueprint

from dicekeeper.engine.free_roll import counters, words
from dicekeeper.engine.free_roll.notation import scoring

blueprint = Blueprint("free_roll", __name__)
blueprint.add_app_template_global(counters.gauge, "counter_gauge")
blueprint.add_app_template_global(scoring.symbol_counts, "symbol_counts")
blueprint.add_app_template_global(words.symbols, "symbols_in_words")
