"""Fits the values that Kemono Kanjo's advice rests on. It runs offline, and needs numpy."""
