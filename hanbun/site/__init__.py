"""Serving the notebooks as web pages."""
