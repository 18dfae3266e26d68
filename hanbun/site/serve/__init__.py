"""Serves the pages, with a kernel for each."""
