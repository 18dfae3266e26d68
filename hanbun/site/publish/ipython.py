"""What a notebook expects of IPython, under Pyodide: `display`, and a cell's last value."""

import ast
import binascii
import builtins
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType

# As a notebook file stores it.
Output = dict[str, object]
_FORMS = {
    "_repr_html_": "text/html",
    "_repr_markdown_": "text/markdown",
    "_repr_latex_": "text/latex",
    "_repr_svg_": "image/svg+xml",
    "_repr_png_": "image/png",
    "_repr_jpeg_": "image/jpeg",
}


class Area:
    """Where output goes."""

    def __init__(self) -> None:
        self.outputs: tuple[Output, ...] = ()
        self._outdated = False

    def add(self, output: Output) -> None:
        if self._outdated:
            self.clear(wait=False)
        self.outputs += (output,)

    def clear(self, wait: bool) -> None:
        self._outdated = wait
        if not wait:
            self.outputs = ()

    def write(self, stream: str, text: str) -> None:
        if not self._outdated and self.outputs and self.outputs[-1].get("name") == stream:
            text, self.outputs = f"{self.outputs[-1]['text']}{text}", self.outputs[:-1]
        self.add({"output_type": "stream", "name": stream, "text": text})

    def show(self, thing: object, raw: bool) -> None:
        if hasattr(thing, "_ipython_display_") and not isinstance(thing, type):
            thing._ipython_display_()
        else:
            data = thing if raw else forms_of(thing)
            self.add({"output_type": "display_data", "data": data, "metadata": {}})


class Unseen(Area):
    """For what the page shows already, and what a callback prints outside any `Output`."""

    def add(self, output: Output) -> None:
        pass

    def show(self, thing: object, raw: bool) -> None:
        pass


_areas: list[Area] = [Unseen()]


class _Stream(io.TextIOBase):
    def __init__(self, name: str) -> None:
        self._name = name

    def write(self, text: str) -> int:
        if text:
            _areas[-1].write(self._name, text)
        return len(text)


@contextmanager
def into(area: Area) -> Iterator[None]:
    _areas.append(area)
    try:
        with redirect_stdout(_Stream("stdout")), redirect_stderr(_Stream("stderr")):
            yield
    finally:
        _areas.pop()


def in_base64(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


def _without_metadata(form: object) -> object:
    return form[0] if isinstance(form, tuple) else form


def forms_of(thing: object) -> dict[str, object]:
    """The ways in which something shows itself, by media type."""
    forms: dict[str, object] = {"text/plain": repr(thing)}
    if isinstance(thing, type):
        return forms
    for method, kind in _FORMS.items():
        if form := hasattr(thing, method) and _without_metadata(getattr(thing, method)()):
            forms[kind] = in_base64(form) if isinstance(form, bytes) else form
    if hasattr(thing, "_repr_mimebundle_"):
        bundle = _without_metadata(thing._repr_mimebundle_(include=None, exclude=None))
        forms |= bundle if isinstance(bundle, dict) else {}
    return forms


def display(*things: object, raw: bool = False, clear: bool = False) -> None:
    if clear:
        clear_output(wait=True)
    for thing in things:
        _areas[-1].show(thing, raw)


def clear_output(wait: bool = False) -> None:
    _areas[-1].clear(wait)


def report(output: Output) -> None:
    _areas[-1].add(output)


class _Text:
    def __init__(self, data: str = "") -> None:
        self.data = data


class HTML(_Text):
    def _repr_html_(self) -> str:
        return self.data


class Markdown(_Text):
    def _repr_markdown_(self) -> str:
        return self.data


class Latex(_Text):
    def _repr_latex_(self) -> str:
        return self.data


class Math(_Text):
    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.data.strip('$')}$"


class SVG(_Text):
    def _repr_svg_(self) -> str:
        return self.data


def stand_in(name: str, **members: object) -> None:
    """Makes a module that can be imported in place of the real one."""
    sys.modules[name] = module = ModuleType(name)
    vars(module).update(members)


def install(shell: object = None) -> None:
    kinds = {kind.__name__: kind for kind in _Text.__subclasses__()}
    stand_in("IPython.display", display=display, clear_output=clear_output, **kinds)
    stand_in("IPython", display=sys.modules["IPython.display"], get_ipython=lambda: shell)
    vars(builtins)["display"] = display


def run(source: str, names: dict[str, object], area: Area) -> None:
    tree = ast.parse(source, "<cell>")
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    with into(area):
        exec(compile(tree, "<cell>", "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
            ending = source.encode().splitlines()[(last.end_lineno or 1) - 1][last.end_col_offset :]
            if value is not None and not ending.lstrip().startswith(b";"):
                display(value)
