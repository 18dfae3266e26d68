import sys

from hanbun.core.processes import run_command

# On macOS and Windows a worker can't import its task from a `__main__`.
from hanbun.studies.rebuild import blue_cards, games, rebuild

__all__ = ["blue_cards", "games"]

if __name__ == "__main__":
    sys.exit(run_command(rebuild))
