"""Kemono Kanjo's advice and bots."""
