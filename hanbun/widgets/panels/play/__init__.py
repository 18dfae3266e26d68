"""Whole games on the page, against bots or with one phone passed round."""
