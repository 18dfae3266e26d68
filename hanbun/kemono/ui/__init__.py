"""Kemono Kanjo's table and tools."""
