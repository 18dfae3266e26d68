"""The HTML around a notebook, for both hosts."""
