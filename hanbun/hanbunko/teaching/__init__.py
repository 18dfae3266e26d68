"""Hanbunko's lessons, and how its play is told."""
