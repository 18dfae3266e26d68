"""Values inside a sentence, written as in MyST: {eval}`2 + 2`.

A Markdown cell that has any gets an unseen code cell before it, which every host runs as it does
the others. That cell's one output carries the values, as text, in its metadata.
"""

from itertools import pairwise

from markdown_it import MarkdownIt
from nbformat import NotebookNode

ROLE = "{eval}"
# The key in the output's metadata. Runs aren't compared by that, so the sentence keeps Jupyter's.
VALUES = "hanbun-inline"


def _expressions(markdown: str) -> list[str]:
    blocks = MarkdownIt().enable("table").parse(markdown) if ROLE in markdown else []
    return [
        span.content
        for block in blocks
        for before, span in pairwise(block.children or ())
        if span.type == "code_inline" and before.type == "text" and before.content.endswith(ROLE)
    ]


def cell_before(cell: NotebookNode) -> NotebookNode | None:
    """The code that works out a Markdown cell's values, if it has any."""
    pairs = [f"{text!r}: '{{}}'.format(({text}))" for text in _expressions(cell.source)]
    source = (
        f"display({{'text/plain': ''}}, raw=True, metadata={{{VALUES!r}: {{{', '.join(pairs)}}}}})"
    )
    metadata = NotebookNode(tags=[], inline=True)
    code = NotebookNode(cell, id=f"{cell.id}-inline", cell_type="code", metadata=metadata)
    return NotebookNode(code, source=source, attachments={}) if pairs else None


def is_unseen(cell: NotebookNode) -> bool:
    return bool(cell.metadata.get("inline"))
