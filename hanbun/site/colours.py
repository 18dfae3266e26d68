"""A publisher's colours: checked for contrast, and written as a style sheet."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from hanbun.widgets.runtime.assets import STATIC

SCHEMES = ("light", "dark")
CHOOSABLE = ("accent", "link", "ink", "soft", "paper", "sheet")
HEX = re.compile("#([0-9a-fA-F]{3}){1,2}")
# WCAG 2's level AA, for text of ordinary size.
LEAST_CONTRAST = 4.5
# Each colour of text, and what it is written on.
_GROUNDS = {
    "ink": ("paper", "sheet", "plaque", "note-wash", "good-wash", "bad-wash"),
    "soft": ("paper", "sheet", "plaque", "note-wash"),
    "accent": ("paper", "sheet", "plaque"),
    "link": ("paper", "sheet", "note-wash"),
    "good": ("paper", "sheet"),
    "bad": ("paper", "sheet"),
    "on-accent": ("accent",),
}
_DESCRIBED = {
    "plaque": "a seat's name plate",
    "note-wash": "a hint's box",
    "good-wash": "a right answer's box",
    "bad-wash": "a wrong answer's box",
    "good": "a right answer's text",
    "bad": "a wrong answer's text",
    "on-accent": "a button's text",
}

Palette = Mapping[str, str]


@cache
def _theme(scheme: str) -> Palette:
    sheet = (STATIC / "theme.css").read_text(encoding="utf-8")
    return dict(re.findall(rf"--hb-([\w-]+):[^;]*var\(--hb-{scheme}, (#\w+)\)", sheet))


def _luminance(colour: str) -> float:
    digits = colour[1:] if len(colour) == 7 else "".join(2 * digit for digit in colour[1:])
    levels = (byte / 255 for byte in bytes.fromhex(digits))
    red, green, blue = (x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


@dataclass(frozen=True)
class Colours:
    # By scheme, those that aren't the theme's.
    chosen: Mapping[str, Palette] = field(default_factory=dict)

    def palette(self, scheme: str) -> Palette:
        colours = {**_theme(scheme), **self.chosen.get(scheme, {})}
        texts = (_theme(each)["on-accent"] for each in SCHEMES)
        return colours | {"on-accent": max(texts, key=lambda c: contrast(c, colours["accent"]))}

    def faults(self) -> Iterator[str]:
        """For each colour of text that is hard to read, its worst case."""
        for scheme in SCHEMES:
            palette = self.palette(scheme)
            for text, grounds in _GROUNDS.items():
                ratio, ground = min((contrast(palette[text], palette[g]), g) for g in grounds)
                if ratio < LEAST_CONTRAST:
                    fore, back = (f"{_DESCRIBED.get(x, x)} ({palette[x]})" for x in (text, ground))
                    yield (
                        f"in the {scheme} scheme, {fore} on {back} has a contrast of "
                        f"{math.floor(100 * ratio) / 100}:1, and text needs {LEAST_CONTRAST}:1"
                    )

    def style(self) -> str:
        light, dark = map(self.palette, SCHEMES)
        rules = (
            f"--hb-{name}: var(--hb-light, {light[name]}) var(--hb-dark, {dark[name]});"
            for name in (*CHOOSABLE, "on-accent")
        )
        changed = any(self.chosen.values())
        return f"\n.hb-page, .hb-page .hb-panel {{ {' '.join(rules)} }}\n" if changed else ""
