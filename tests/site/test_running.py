"""Jupyter has the last word on a page, and a cell is live only where a browser agrees with it."""

import json
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing

import psutil
import pytest

from hanbun import hanbunko
from hanbun.site import build, notebooks
from hanbun.site.assets.archives import Archives
from hanbun.site.browser.outputs import digest
from hanbun.site.errors import SiteError
from hanbun.site.render.prose import parsed
from hanbun.site.routine import routine
from hanbun.site.run import jupyter, pyodide
from hanbun.site.run.result import Run
from hanbun.site.run.runner import Runner
from hanbun.site.settings import read_settings
from hanbun.site.settings_file import Choices
from hanbun.wording import Words
from tests.site.authors import code, markdown, tagged, write

pytestmark = pytest.mark.slow

ARCHIVES = Archives(print)
BOOK = "from hanbun.widgets import Book\nbook = Book('hanbunko')"
DOCTEST = 'def half(n):\n    """\n    >>> half(4)\n    3\n    """\n    return n // 2\n'
HELPER = """import warnings
def fail():
    warnings.warn("an old format")
    raise ValueError(len("PRIVATE"))"""


def settings_of(folder):
    return read_settings(None, Choices(notebooks=folder), lambda *_: None)


def built(folder, say=print):
    settings = settings_of(folder)
    with closing(Runner(ARCHIVES, say)) as runner:
        return build.Build(settings, runner.run(build.read(settings), settings), ARCHIVES)


def shown(site, name="mine"):
    return [
        x.get_text().strip() for x in parsed(site[f"en/{name}.html"].decode()).select(".hb-shown")
    ]


def job(site, name="mine"):
    return json.loads(parsed(site[f"en/{name}.html"].decode()).select_one("#hanbun-job").string)


def frozen(site):
    """The reasons, by the cells' numbers."""
    found = (re.match(r"Frozen: .*, cell (\d+): (.*)", x) for x in site.warnings("en/mine.html"))
    return {int(each[1]): each[2] for each in found if each}


def results(html):
    """Each output's words and figures."""
    return [
        digest(
            [output.get_text(), [json.loads(x["data-plot"]) for x in output.select("[data-plot]")]]
        )
        for output in parsed(html).select(".hb-cell > :is(.hb-shown, .hb-panel)")
    ]


def in_a_kernel(settings, pages):
    """The pages' cells one after another, and each page's share of what they gave."""
    whole = notebooks.Notebook(pages[0].path, pages[0].file, [x for p in pages for x in p.code])
    with jupyter.started(settings.for_panels.encode(), warm=False) as kernel:
        truth = kernel.run(whole, "", lambda: None)
    assert not truth.error
    outputs = (each for _, each in truth.outputs)
    return [(page, Run([next(outputs) for _ in page.code], truth.models)) for page in pages]


def test_each_of_our_pages_shows_what_a_real_kernel_gives(published_folder):
    settings = settings_of(notebooks.shipped())
    pages = [page for page in build.read(settings) if page.code]
    sources = {page.path: {cell.source for cell in page.code} for page in pages}
    workshops = [x for x in pages if routine(sources[x.path]) != sources[x.path]]
    groups = [[x for x in pages if x not in workshops], *([x] for x in workshops)]
    site = build.Build(
        settings, [x for each in groups for x in in_a_kernel(settings, each)], ARCHIVES
    )
    for page in pages:
        expected = results(site[page.page].decode())
        assert expected
        assert results((published_folder / page.page).read_text("utf-8")) == expected, page.page


def test_a_notebook_runs_alone_in_its_folder_and_shows_only_what_its_author_did(tmp_path):
    write(tmp_path, "a", "import decimal\ndecimal.getcontext().prec = 2")
    write(
        tmp_path,
        "mine",
        markdown("[Big](big.wav) [Out](out.txt)"),
        "from decimal import Decimal\nprint(Decimal(1234) + Decimal(1))",
        "from pathlib import Path\nlen(list(Path('records').glob('*.txt')))",
        f"{DOCTEST}import doctest\nresult = doctest.testmod(report=False)",
        "result.failed",
        "[[row] * 20 for row in (1, 2)]",
        "display({'text/plain': {'gold': 3}}, raw=True)",
        "import helper\nprint(helper.__file__)  # 'private.svg'",
        tagged(code("helper.fail()  # PRIVATE"), "raises-exception", "remove-input"),
        tagged(code("print('PRIVATE', 'private.svg')"), "remove-cell"),
        "from IPython.display import HTML\nHTML('<a href=a.ipynb>Notes</a><img src=dot.svg>')",
        BOOK,
        "book.odds('doubt')",
    )
    folder = tmp_path / "en"
    (folder / "records").mkdir()
    for name in ("records/a.txt", "records/b.txt", "private.svg", "dot.svg", "../../outside.txt"):
        (folder / name).touch()
    (folder / "out.txt").symlink_to(tmp_path.parent / "outside.txt")
    (folder / "big.wav").write_bytes(bytes(build.LARGE_BYTES + 1))
    (folder / "helper.py").write_text(HELPER)
    site = built(tmp_path)
    total, games, _, failed, rows, raw, path, warned, error, _ = shown(site)
    assert (total, games, failed, rows.count("\n"), raw) == ("1235", "2", "1", 1, '{"gold": 3}')
    assert (path, warned, error) == ("./helper.py", "UserWarning: an old format", "ValueError: 7")
    assert [line.rpartition(" ")[2] for line in site.copied()] == ["en/big.wav", "en/dot.svg"]
    assert (b"dot.svg" in site["offline.js"], b"big.wav" in site["offline.js"]) == (True, False)
    assert job(site)["cells"][-1]["drawn"]
    assert "en/embed-hanbunko-odds-doubt.html" in site
    for name in (name for name in site if not name.startswith("assets/")):
        assert not re.search(f"PRIVATE|{re.escape(str(tmp_path))}".encode(), site[name]), name


def test_freezing_goes_by_cell_and_chance_is_told_from_error(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "a (b)"))
    (tmp_path / "a (b)").mkdir()
    write(
        tmp_path,
        "mine",
        "import os, random, pandas, ipywidgets as w\nimport asyncio\nawait asyncio.sleep(0)",
        "table = pandas.DataFrame({'a': [1]})\ntable",
        "%%time\nw.interact(lambda n: n * n, n=2);",
        "games = len(os.listdir('records')) if os.path.isdir('records') else 0",
        "button = w.Button()\nbutton",
        "from functools import cache\nn = cache(lambda: games)\nbutton.on_click(lambda _: n())",
        "w.IntSlider(games)",
        "w.IntSlider(random.randrange(2))",
        "w.Label(os.urandom(8).hex())",
        tagged(code("rate = 2"), "remove-cell"),
        "w.interact(lambda n: n and n * rate, n=0);",
        tagged(code("w.Checkbox()"), "remove-input"),
        tagged(code("most = 5"), "hide-cell"),
        "w.IntSlider(max=most)  # this loads kemono's records and plots them",
    )
    (tmp_path / "en/records").mkdir()
    (tmp_path / "en/records/a.txt").touch()
    site = built(tmp_path)
    reasons = frozen(site)
    assert reasons.keys() == {2, 5, 7, 11, 12}
    assert re.search("NameError.*`import pandas` fails there", reasons[2])
    assert "its widgets use games" in reasons[5]
    assert "shows something else" in reasons[7]
    assert "its widgets use rate" in reasons[11]
    assert "hide-input" in reasons[12]
    page = parsed(site["en/mine.html"].decode())
    assert (len(page.select(".hb-widget")), len(page.select(".hb-frozen"))) == (4, 4)
    assert page.select_one("table.dataframe")
    assert job(site)["packages"] == ["hanbun", "shell"]


def test_timings_addresses_and_last_digits_make_no_difference_between_runs():
    quick = "<f at 0x1f> 0.3\nCPU times: 1 ms\nWall time: 2 ms\n"
    slow = f"<f at 0x2e> {0.1 + 0.2}\nCPU times: 1 s\nWall time: 2 s\nParser   : 0.2 s\n"
    assert digest(quick) == digest(slow) != digest(quick.replace("0.3", "0.3001"))


def test_a_cell_that_never_ends_in_a_browser_is_left_out_there(tmp_path, monkeypatch):
    monkeypatch.setattr(pyodide, "CELL_SECONDS", 5)
    endless = "import sys\nwhile sys.platform == 'emscripten': pass"
    write(tmp_path, "mine", endless, "import ipywidgets\nipywidgets.Button()")
    site = built(tmp_path)
    assert frozen(site).keys() == {1}
    assert [cell["index"] for cell in job(site)["cells"]] == [1]


def test_a_notebook_runs_again_only_when_its_code_or_its_files_change(tmp_path):
    def runs(words):
        write(tmp_path, "mine", markdown(words), "import helper\nhelper.read()")
        site = built(tmp_path, (said := []).append)
        return sum("Running" in line for line in said), shown(site)

    (folder := tmp_path / "en").mkdir()
    (folder / "helper.py").write_text("read = lambda: int(open('data').read())")
    (folder / "data").write_text("1")
    assert runs("First") == (1, ["1"])
    (folder / "picture.png").touch()
    assert runs("Second") == (0, ["1"])
    (folder / "data").write_text("22")
    assert runs("Second") == (1, ["22"])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import ipywidgets\nipywidgets.interact(lambda n: 1 / n, n=0)", "ZeroDivisionError"),
        ("print(1", r"SyntaxError: [^(]*\(line 1\)"),
        ("import os\nos._exit(1)", "Python crashed"),
        ("book.lesson('none')", "SetupError"),
    ],
)
def test_a_cell_that_fails_in_an_unusual_way_is_named(tmp_path, source, cause):
    write(tmp_path, "mine", BOOK, source)
    with pytest.raises(SiteError, match=f"en/mine.ipynb, cell 2: {cause}"):
        built(tmp_path)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_build_leaves_no_kernel(tmp_path, stop):
    write(tmp_path, "mine", "open('started', 'w').close()\nwhile True: pass")
    command = [
        sys.executable,
        "-m",
        "hanbun",
        "publish",
        tmp_path / "site",
        f"--notebooks={tmp_path}",
    ]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        while not (tmp_path / "en/started").exists():
            assert process.poll() is None
            time.sleep(0.05)
        [kernel] = psutil.Process(process.pid).children()
        process.send_signal(stop)
        said = process.communicate(timeout=60)[1]
    assert said == ("hanbun: stopped.\n" if stop == signal.SIGINT else "")
    for _ in range(600):
        try:
            if kernel.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.1)
    kernel.kill()
    pytest.fail("the kernel outlived the build")


def test_a_sites_variant_is_solved_and_advised_where_no_cache_is(tmp_path):
    rules = hanbunko.Rules(hand_size=3, copies={1: 10, 2: 10, 4: 6})
    write(tmp_path, "mine", BOOK, "book.odds('doubt', known=[2], offer=[4], players=5)")
    flags = Choices(notebooks=tmp_path, switches=["hand_size=3", f"copies={rules.copies}"])
    settings = read_settings(None, flags, lambda *_: None)
    with closing(Runner(ARCHIVES, print)) as runner:
        site = build.Build(settings, runner.run(build.read(settings), settings), ARCHIVES)
    advice = hanbunko.advise(hanbunko.situation(5, known=[2], offer=[4], rules=rules))
    assert Words().say(advice.why) in parsed(site["en/mine.html"].decode()).get_text()
    assert not frozen(site)
