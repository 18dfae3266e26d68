import json
from pathlib import Path

import pytest

from hanbun import hanbunko, kemono

EXAMPLES = json.loads((Path(__file__).parent / "data" / "games.json").read_text())


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["shows"])
def test_example_game_ends_with_its_scores(example):
    package = {"hanbunko": hanbunko, "kemono": kemono}[example["game"]]
    piles = {pile: example[pile] for pile in ("deck", "reds", "blues", "coins") if pile in example}
    game = package.Game.new(example["players"], rules=package.Rules(**example["rules"]), **piles)
    game = game.play_all(example["moves"])
    assert game.over
    assert list(game.scores) == example["scores"]
    assert [str(move) for move in game.moves] == example["moves"]
