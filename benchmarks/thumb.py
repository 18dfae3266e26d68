"""The rules of thumb against a table of one other style, on seeds that they weren't chosen on."""

from hanbun.games import GAMES
from hanbun.studies.thumb import PLAYERS, ThumbStudy

# The targets are set at the study's own size of table. The others get this share of its games.
FEWER = 1 / 7


def run() -> None:
    for game, spec in GAMES.items():
        study = ThumbStudy(game)
        for rival, games in study.rivals.items():
            least = 0.9 if rival == study.closest else 1.2
            for players in spec.players:
                numbers = range(games if players == PLAYERS else round(games * FEWER))
                tally = study.match(rival, players).play(numbers).bots[0]
                share, low, high = (players * x for x in (tally.share, *tally.interval))
                verdict = "met" if low >= least else "UNSURE" if high >= least else "MISSED"
                figures = f"{share:.2f} ({low:.2f}-{high:.2f}) x its fair share"
                target = f"{verdict}: {least}" if players == PLAYERS else ""
                print(f"  {game:<9}{rival:<11}{players} players  {figures}  {target}", flush=True)
