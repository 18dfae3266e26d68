"""`hanbun preview`: the static site, kept in memory and up to date with its notebooks."""
