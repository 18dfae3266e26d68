"""Reads a notebook's cells."""

import json
import re
import warnings
from pathlib import Path

import nbformat
from nbformat import NotebookNode


class UnreadableError(ValueError):
    pass


def cells_of(file: Path) -> list[NotebookNode]:
    """Each has its `number` in the notebook, from 1, and an id that is the same on each reading."""
    try:
        content = file.read_bytes()
        text = content.decode(json.detect_encoding(content))
        with warnings.catch_warnings(action="ignore"):  # of missing ids
            cells = nbformat.reads(text, 4).cells
        return [_tidied(cell, number, text) for number, cell in enumerate(cells, 1)]
    # nbformat has no one error for a file that is JSON but no notebook.
    except Exception as error:
        raise UnreadableError(f"{file} isn't a notebook that can be read: {error}") from error


def _tidied(cell: NotebookNode, number: int, text: str) -> NotebookNode:
    # nbformat makes up a random id for a cell that has none.
    written = cell.get("id") and f'"{cell.id}"' in text
    return NotebookNode(
        number=number,
        id=cell.id if written else str(number),
        cell_type=cell.cell_type,
        source=re.sub(r"\r\n?", "\n", cell.source),
        metadata=NotebookNode(tags=list(cell.get("metadata", {}).get("tags", ()))),
        attachments=cell.get("attachments", {}),
    )
