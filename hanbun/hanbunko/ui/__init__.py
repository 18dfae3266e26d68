"""Hanbunko's table and tools."""
