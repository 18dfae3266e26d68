"""A notebook in; its outputs, panels and needs out, as data."""
