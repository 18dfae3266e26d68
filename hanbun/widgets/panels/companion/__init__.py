"""The table companion: what both games' pages share."""
