"""The What if page: a variant beside the usual game, counted exactly and simulated."""
