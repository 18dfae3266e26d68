"""Pieces to draw with."""
