"""`python -m hanbun.kemono.solver [--players N] [--seed N]` trains and stores the weights."""

import argparse
import json
import time

import numpy as np

from hanbun.kemono.ai.network import SCALE, WEIGHTS_FILE
from hanbun.kemono.solver import train


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the network behind Kemono Kanjo's advice.")
    parser.add_argument("--players", type=int, nargs="+", choices=train.PLANS, default=train.PLANS)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for players in args.players:
        start = time.process_time()
        learner, misses = train.for_any_cards(players, train.PLANS[players], args.seed)
        stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
        stored[str(players)] = [np.rint(SCALE * x.T).astype(int).tolist() for x in learner.layers]
        text = json.dumps(stored, separators=(",", ":"), sort_keys=True)
        WEIGHTS_FILE.write_text(text + "\n", encoding="utf-8")
        spent = time.process_time() - start
        print(f"{players} players: {spent:.0f} s; the last pass missed by {misses[-1]:.3f}")


if __name__ == "__main__":
    main()
