import pytest
from click.testing import CliRunner

from dicekeeper.bench import reading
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
