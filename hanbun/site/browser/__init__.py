"""All that ships to a reader: the scripts in `static`, and the Python that their worker runs."""
