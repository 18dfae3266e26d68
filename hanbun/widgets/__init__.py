"""What people see and tap. A notebook needs only `Book`."""

from hanbun.widgets.book import Book

__all__ = ["Book"]
