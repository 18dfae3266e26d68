"""What any game is, and the small tools that every layer uses."""
