"""Plays many games between bots. A seed gives the same result however the work is shared out."""

from hanbun.simulation.matches import Match, simulate
from hanbun.simulation.results import Report, Result, Tally, interval
from hanbun.simulation.variants import compare

__all__ = ["Match", "Report", "Result", "Tally", "compare", "interval", "simulate"]
