"""High Card, a third game that shows what a game must supply. Nothing in `hanbun` knows of it."""

from pathlib import Path

from hanbun.wording import add_catalogue

add_catalogue(Path(__file__).with_name("catalogue"))
