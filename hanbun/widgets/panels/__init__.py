"""The panels that every game gets."""
