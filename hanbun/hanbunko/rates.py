"""What a comparison counts in a finished game of Hanbunko."""

from hanbun.hanbunko.game import Game


def rates(game: Game) -> dict[str, tuple[int, int]]:
    turns, views = game.table.past, [game.view(seat) for seat in range(game.players)]
    cheats = sum(
        game.rules.is_guilty(sum(views[turn.elder].kept_on(turn)), sum(turn.offer), turn.one_more)
        for turn in turns
    )
    verdicts = [turn.verdict for turn in turns if turn.verdict]
    return {
        "cheats": (cheats, len(turns)),
        "doubts": (len(verdicts), len(turns)),
        "caught": (sum(verdict.guilty for verdict in verdicts), len(verdicts)),
        "one_more": (sum(turn.one_more for turn in turns), len(turns)),
    }
