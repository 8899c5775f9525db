import pytest
from click.testing import CliRunner

from dicekeeper.bench import reading, store
from dicekeeper.bench.figure import Figure
from dicekeeper.cli import main


@pytest.mark.parametrize(
    ("figure", "line", "code"),
    [
        (Figure("Delay", 40, "ms", at_most=50), "Delay: 40 ms (at most 50)", 0),
        (Figure("Delay", 51, "ms", at_most=50), "Delay: 51 ms (MISSED: at most 50)", 1),
        (Figure("Gain", 2.5, "times", at_least=3), "Gain: 2.5 times (MISSED: at least 3)", 1),
    ],
)
def test_a_missed_target_is_marked_and_fails_the_run(monkeypatch, figure, line, code):
    monkeypatch.setattr(reading, "measure", lambda: [figure])
    result = CliRunner().invoke(main, ["bench", "reading"])
    assert (result.stdout, result.exit_code) == (f"reading       {line}\n", code)


def test_an_unknown_part_is_refused_with_the_known_ones():
    result = CliRunner().invoke(main, ["bench", "speed"])
    assert result.exit_code == 2
    assert "reading" in result.stderr


def test_the_run_ends_with_every_missed_target_even_if_a_part_breaks(monkeypatch):
    def breaking():
        yield Figure("Delay", 51, "ms", at_most=50)
        raise OSError("No room")

    figures = [Figure("Gain", float("nan"), "times", at_least=3), Figure("Size", 1, "MB", 2)]
    monkeypatch.setattr(reading, "measure", breaking)
    monkeypatch.setattr(store, "measure", lambda: figures)
    result = CliRunner().invoke(main, ["bench", "reading", "store"])
    assert result.exit_code == 1
    assert "OSError: No room" in result.stderr
    assert result.stderr.splitlines()[-4:] == [
        "Targets missed: 3",
        "reading       Delay: 51 ms (MISSED: at most 50)",
        "reading       Errors that ended this part early: 1 (MISSED: at most 0)",
        "store         Gain: nan times (MISSED: at least 3)",
    ]
