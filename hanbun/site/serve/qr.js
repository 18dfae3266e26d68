// The server draws the code, since `hanbun serve` fetches nothing from npm.

export async function renderSVG(text) {
  const response = await fetch(new URL(`../qr.svg?${new URLSearchParams({ text })}`, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}
