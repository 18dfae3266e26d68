// In each page of a preview, after STAMP: reloads it when there is a later build, and
// says what the build is doing. It speaks to the author, in the language of the command line.

const EVERY_MS = 250;
const note = document.createElement("pre");
note.id = "hanbun-preview";
note.setAttribute("role", "status");
note.style.cssText = `position: fixed; z-index: 99; inset: auto 0 0; max-height: 50vh; overflow: auto; margin: 0;
  padding: 10px 16px; color: #fff; font: 14px/1.4 monospace; white-space: pre-wrap`;

function say(text, background) {
  if (!text) return note.remove();
  if (note.textContent !== text) note.textContent = text;
  note.style.background = background;
  if (!note.isConnected) document.body.append(note);
}

async function ask() {
  const page = decodeURIComponent(location.pathname.slice(1)).replace(/\/$/, "/index.html");
  const { stamp, working, error } = await (await fetch(`/preview-news?${new URLSearchParams({ page })}`)).json();
  if (stamp !== STAMP) return location.reload();
  say(working ? "Rebuilding…" : error, working ? "#2b2420" : "#a3271f");
  setTimeout(follow, EVERY_MS);
}

function follow() {
  ask().catch(() => {
    say("The preview has stopped.", "#2b2420");
    setTimeout(follow, 8 * EVERY_MS);
  });
}

follow();
