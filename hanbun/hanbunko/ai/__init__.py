"""Hanbunko's advice and bots."""
