import ast
import re

import nbformat
import pytest

from hanbun.games import GAMES
from hanbun.site import notebooks
from hanbun.site.render.prose import markdown
from hanbun.teaching.lessons import lessons
from hanbun.teaching.rulebook import rulebook as rules_of
from hanbun.wording import LANGUAGES
from tests.widgets.panels import STRATEGY, TOOLS, WITHOUT_EXAMPLES

NAMES = sorted({page.stem for page in notebooks.pages(notebooks.shipped())})


def cells(language, name):
    return nbformat.read(notebooks.shipped() / language / f"{name}.ipynb", 4).cells


def text(language, name):
    return "\n\n".join(cell.source for cell in cells(language, name))


def prose(source):
    return str(markdown(source)).replace(".ipynb", ".html")


def pieces(node):
    """Code as a flat list. A text is one piece, followed by the values that it takes in."""
    if isinstance(node, ast.JoinedStr):
        values = [part for part in node.values if isinstance(part, ast.FormattedValue)]
        return [ast.unparse(node), *sorted(map(ast.dump, values))]
    if isinstance(node, ast.AST):
        return [type(node), *pieces([value for _, value in ast.iter_fields(node)])]
    return [piece for item in node for piece in pieces(item)] if type(node) is list else [node]


def same_code(english, other):
    """Only comments and labels may differ: a label is a string that has been translated."""
    ours, theirs = (pieces(ast.parse(source)) for source in (english, other))
    return all(
        one == two or (type(one) is type(two) is str and not two.isascii())
        for one, two in zip(ours, theirs, strict=True)
    )


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("name", NAMES)
def test_the_languages_share_their_cells_code_and_links(language, name):
    for english, other in zip(cells("en", name), cells(language, name), strict=True):
        assert (english.id, english.cell_type) == (other.id, other.cell_type)
        if english.cell_type == "code":
            assert same_code(english.source.replace('"en"', f'"{language}"'), other.source)
            assert english.outputs == other.outputs == []
        else:
            pattern = r'(?:href|id)="[^"]+"'
            found = [re.findall(pattern, prose(cell.source)) for cell in (english, other)]
            assert found[0] == found[1]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", NAMES)
def test_all_emphasis_is_rendered(language, name):
    written = (cell.source for cell in cells(language, name) if cell.cell_type == "markdown")
    assert not [source for source in written if "**" in prose(source)]


@pytest.mark.parametrize("name", NAMES)
def test_every_link_leads_somewhere(name):
    for page, anchor in re.findall(
        r'href="(?:([\w-]+)\.html)?#?([\w-]*)"', prose(text("en", name))
    ):
        target = text("en", page or name)
        terms = rules_of(GAMES[game]).terms if (game := notebooks.game_of(page)) else ()
        assert not anchor or f'id="{anchor}"' in target or anchor.removeprefix("term-") in terms


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_lesson_tool_and_switch_is_on_its_page(game):
    spec, rulebook = GAMES[game], text("en", game)
    assert re.findall(r'lesson\("(.+)"\)', rulebook) == list(lessons(spec))
    assert set(re.findall(r'odds\("(.+)"\)', text("en", f"{game}-odds"))) == set(TOOLS[game])
    studies = re.findall(r'strategy\("(.+)"\)', text("en", f"{game}-strategy"))
    assert studies == list(STRATEGY[game])
    assert re.findall(r'switch\("(.+)"\)', text("en", f"{game}-reference")) == [
        s.name for s in spec.switches if s.name not in WITHOUT_EXAMPLES
    ]
