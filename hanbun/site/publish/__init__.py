"""`hanbun publish`: the same pages as a static site, with Python in the reader's browser."""
