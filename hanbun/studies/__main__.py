import sys

from hanbun.core.processes import run_command
from hanbun.studies.rebuild import rebuild

if __name__ == "__main__":
    sys.exit(run_command(rebuild))
