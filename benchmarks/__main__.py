import importlib
import sys

NAMES = (
    "serving",
    "taps",
    "crowd",
    "building",
    "published",
    "ask",
    "preview",
    "peers",
    "advice",
    "variants",
    "calibration",
    "estimates",
    "limits",
    "fuzz",
    "tournament",
    "thumb",
    "levels",
    "search",
    "duel",
    "induction",
)

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"No benchmark is named {name}. There are: {', '.join(NAMES)}.")
    print(f"\n{name}")
    importlib.import_module(f"benchmarks.{name}").run()
