"""The panels of the strategy pages."""
