"""How code looks."""

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from hanbun.widgets.runtime.html import Html, tag


def highlighted(source: str, language: str = "ipython3", style: str = "source") -> str:
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        lexer = get_lexer_by_name("text")
    marked = highlight(source, lexer, HtmlFormatter(nowrap=True)).rstrip("\n")
    return tag(f"pre.code.{style}", tag("code", Html(marked)), tabindex=0).text
