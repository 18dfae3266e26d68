"""What a published page has before Python starts, and what its Python lacks."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from copy import copy

import pytest

from hanbun.games import GAMES
from hanbun.site.browser.packages import SELDOM_USED
from hanbun.site.render.prose import parsed
from hanbun.site.run.frames import NOT_DRAWN
from hanbun.teaching.lessons import lessons
from hanbun.widgets.panels.lesson import LessonPanel
from hanbun.widgets.panels.teach import TeachPanel
from hanbun.widgets.runtime.host import Host
from hanbun.widgets.runtime.site_settings import VARIABLE, SiteSettings
from hanbun.wording import LANGUAGES
from tests.widgets.panels import UIS, switch_panels

pytestmark = pytest.mark.slow

IMPORT_EVERY_PANEL = """
import importlib, pathlib, sys
before = set(sys.modules)
import hanbun.site.browser.panels
top = pathlib.Path(hanbun.__file__).parent
for file in [*top.glob("widgets/panels/**/*.py"), *top.glob("*/ui/*.py")]:
    if file.stem != "__init__":
        importlib.import_module(".".join(file.relative_to(top.parent).with_suffix("").parts))
print(*set(sys.modules) - before)
"""


def job_of(page):
    return json.loads(re.search('id="hanbun-job">(.*?)</script>', page.read_text("utf-8"))[1])


def frames_of(page):
    """By the panels' keys."""
    frames = json.loads(zlib.decompress((page.parent / job_of(page)["frames"]).read_bytes()))
    panels = parsed(page.read_text("utf-8")).select(".hb-panel[data-model]")
    return {x["id"]: frames[x["data-model"]] for x in panels if x["data-model"] in frames}


def members_of(package):
    content = zlib.decompress(package.read_bytes())
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return archive.namelist()


def twin(host):
    other = copy(host)
    other.panel = copy(host.panel)
    return other


def check_against_the_engine(panel, frames):
    """Follows every stored answer with a live host, and returns where a tap has none."""
    positions, fresh = frames["positions"], Host(panel)
    reached = {n: fresh for n, position in enumerate(positions) if not position["state"]}
    queue, unanswered = list(reached), set()
    for number in queue:
        host, position = reached[number], positions[number]
        offered = {f"tap {name}" for name in host.drawing.taps.keys() - NOT_DRAWN}
        if position["state"] and offered - position["answers"].keys():
            unanswered.add(number)
        for message, (following, rest) in position["answers"].items():
            kind, _, name = message.partition(" ")
            live, after = twin(fresh if kind == "open" else host), positions[following]
            facts = {"state": position["state"], "stored": dict(position["stored"])}
            stored = {"html": frames["html"][after["html"]], "state": after["state"], **rest}
            assert live.receive({"kind": kind, "name": name, **facts}) == {"ack": "", **stored}
            if following not in reached:
                reached[following] = live
                queue.append(following)
    assert len(reached) == len(positions)
    return unanswered


def within_two_taps(frames):
    """The positions from which a new reader makes a first or a second tap."""
    first = frames["positions"][0]["answers"]["open"][0]
    return {following for following, _ in frames["positions"][first]["answers"].values()}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_each_stored_frame_is_what_the_engine_draws(published_folder, monkeypatch, game, language):
    monkeypatch.setenv(VARIABLE, SiteSettings().encode())
    ui, folder = UIS[game], published_folder / language
    [teach] = frames_of(folder / f"{game}-teach.html").values()
    assert check_against_the_engine(TeachPanel(ui, language), teach) == set()

    stored = frames_of(folder / f"{game}.html") | frames_of(folder / f"{game}-reference.html")
    panels = [LessonPanel(ui, lesson, language) for lesson in lessons(ui.spec).values()]
    panels += switch_panels(ui, language)
    assert stored.keys() == {panel.key for panel in panels}
    for panel in panels:
        unanswered = check_against_the_engine(panel, stored[panel.key])
        assert within_two_taps(stored[panel.key]).isdisjoint(unanswered)


def test_a_page_starts_with_only_its_own_game(published_folder):
    def members(name):
        page = published_folder / "en" / f"{name}.html"
        job = job_of(page)
        for package in job["packages"]:
            yield from members_of(page.parent / job["python"]["files"][package]["url"])

    def games(name):
        return {member.split("/")[1] for member in members(name)} & GAMES.keys()

    for game in GAMES:
        assert games(f"{game}-table") == games(game) == {game}
    assert games("records") == set(GAMES)
    assert any(member.endswith(".bin") for member in members("hanbunko-table"))
    assert not any(member.endswith(".bin") for member in members("hanbunko"))


def test_no_panel_imports_what_its_page_starts_without():
    command = [sys.executable, "-c", IMPORT_EVERY_PANEL]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "hanbun.widgets.panels.companion.panel" in imported
    assert SELDOM_USED.isdisjoint(imported)
