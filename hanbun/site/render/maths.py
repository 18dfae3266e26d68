"""TeX as MathML, which browsers draw by themselves, so that a formula needs no download."""

import re
from html import unescape
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element

from hanbun.widgets.runtime.html import tag

# Environments that the converter knows by another name. Jupyter numbers no line.
_ALIGNED = re.compile(r"(\\(?:begin|end))\{(?:aligned|align|eqnarray\*?)\}")


def mathml(tex: str, block: bool) -> str:
    """TeX that can't be read is shown as it was written."""
    try:
        formula = convert_to_element(
            _ALIGNED.sub(r"\1{align*}", tex), display="block" if block else "inline"
        )
    # The converter's errors have no base class of their own.
    except Exception:
        return tag("code.bad-maths", tex).text
    for element in formula.iter():  # its text is a mix of entities and plain characters
        element.text = element.text and unescape(element.text)
    formula.set("alttext", tex)
    if block:  # it may scroll
        formula.set("tabindex", "0")
    return tostring(formula, encoding="unicode", short_empty_elements=False)
