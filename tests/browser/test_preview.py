"""`hanbun preview`, as an author uses it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import psutil
from playwright.sync_api import expect

from tests.site.authors import markdown, write

TALL = "\n\n".join(["A line."] * 80)
LESSON = 'from hanbun.widgets import Book\nBook("hanbunko").lesson("halving")'


@contextmanager
def previewing(folder, temporary):
    command = [sys.executable, "-m", "hanbun", "preview", str(folder), "--language=en"]
    with subprocess.Popen(
        [*command, "--port=0", "--no-browser"],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"TMPDIR": str(temporary)},
    ) as process:
        try:
            said = (re.search(r"http://\S+", line) for line in process.stdout)
            yield process, next(filter(None, said))[0]
        finally:
            process.terminate()


def test_a_saved_notebook_shows_in_its_place_and_so_does_its_error(visit, tmp_path):
    book, temporary = tmp_path / "book", tmp_path / "tmp"
    temporary.mkdir()
    write(book, "other", markdown("[Runs](runs.wav)"), "open('runs.wav', 'a').write('ran')")

    def save(words, code):
        write(book, "mine", markdown(f"# Mine\n\n{TALL}\n\n{words}"), code, LESSON)

    save("First words", "6 * 7")
    with previewing(book, temporary) as (process, url):
        visitor = visit(url, service_workers="allow")
        page = visitor.open("en/mine.html")
        page.get_by_text("First words").scroll_into_view_if_needed()

        part = page.request.get(f"{url}en/runs.wav", headers={"Range": "bytes=1-"})
        assert (part.status, part.text()) == (206, "an")

        save("Second words", "6 * 7")
        expect(page.get_by_text("Second words")).to_be_in_viewport()
        save("Second words", "1 / 0")
        expect(page.locator("#hanbun-preview")).to_contain_text("cell 2: ZeroDivisionError")
        save("Second words", "6 * 9")
        expect(page.locator(".hb-shown")).to_have_text("54")
        expect(page.locator("#hanbun-preview")).to_have_count(0)

        (book / "hanbun.toml").write_text("titel = 'Club'")
        expect(page.locator("#hanbun-preview")).to_contain_text("Did you mean 'title'?")
        (book / "hanbun.toml").write_text("title = 'Club'")
        expect(page.locator(".hb-brand")).to_have_text("Club")
        visitor.ready()
        expect(visitor.tap("hanbunko-lesson-halving", "choice:1")).to_contain_text("Right!")
        assert page.evaluate("caches.keys()") == []

        save("Second words", "while True: pass")
        expect(page.locator("#hanbun-preview")).to_contain_text("Rebuilding")
        assert (children := psutil.Process(process.pid).children())
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=60)[0]
    assert process.returncode == 130
    assert "runs.wav" not in said
    assert (book / "en/runs.wav").read_text() == "ran"
    assert not any(child.is_running() for child in children)
    assert list(temporary.iterdir()) == []
