"""What runs a panel, and speaks to the browser for it."""
