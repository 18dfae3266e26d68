"""One expert against a table of one other style, with the seats rotated."""

from concurrent.futures import ProcessPoolExecutor

from benchmarks import rivals
from hanbun import simulate
from hanbun.games import GAMES

# The balanced table is the closest match, and so needs the most games.
LENGTHS = {"hanbunko": 120, "kemono": 48, "balanced": 600}
# Against these, a fair share is the target.
STRONG = ("balanced", "shrewd")


def run() -> None:
    with ProcessPoolExecutor() as pool:
        for game, spec in GAMES.items():
            styles = {name: name for name in spec.styles if name != "expert"}
            styles |= {name: rivals.Rival(game, name) for name in rivals.STYLES[game]}
            for name, style in styles.items():
                games, least = LENGTHS.get(name, LENGTHS[game]), 1 if name in STRONG else 1.5
                for players in spec.players:
                    table = ["expert", *[style] * (players - 1)]
                    expert = simulate(game, table, games, executor=pool).bots[0]
                    share, low, high = (players * x for x in (expert.share, *expert.interval))
                    verdict = "met" if low >= least else "UNSURE" if high >= least else "MISSED"
                    figures = f"{share:.2f} ({low:.2f}-{high:.2f}) x its fair share"
                    who = f"{game:<9}{name:<15}{players} players"
                    print(f"  {who}  {figures}  {verdict}: {least}", flush=True)
