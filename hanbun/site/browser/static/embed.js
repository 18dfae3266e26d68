// For the page that embeds a panel: makes each of our iframes as tall as its content.

addEventListener("message", ({ source, data }) => {
  for (const frame of document.querySelectorAll("iframe[data-hanbun]")) {
    if (frame.contentWindow === source && Number.isFinite(data?.hanbunHeight)) {
      frame.style.height = `${data.hanbunHeight}px`;
    }
  }
});

// Any that loaded before this script must say again.
for (const frame of document.querySelectorAll("iframe[data-hanbun]")) {
  frame.contentWindow?.postMessage("hanbunHeight?", "*");
}
