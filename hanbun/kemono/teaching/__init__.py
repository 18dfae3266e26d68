"""Kemono Kanjo's lessons, and how its play is told."""
