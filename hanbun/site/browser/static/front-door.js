// Inline in index.html and 404.html. A host may answer with either at any address, where their
// relative links lead nowhere, so this looks for the site's root before it goes anywhere.

const here = location.origin + location.pathname.replace(/\/index(\.html)?$|\/$/, "") + "/";
const icon = document.querySelector("link[rel=icon]").getAttribute("href");

function holdsTheSite(folder) {
  return new Promise((resolve) => {
    const [onload, onerror] = [() => resolve(true), () => resolve(false)];
    Object.assign(new Image(), { onload, onerror, src: folder + icon });
  });
}

async function findRoot(folder) {
  if (await holdsTheSite(folder)) return folder;
  const parent = new URL("..", folder).href;
  return parent === folder ? null : findRoot(parent);
}

const root = await findRoot(here);
if (root === here) {
  const offered = [...document.querySelectorAll("p[lang]")].map(({ lang }) => lang);
  const asked = navigator.languages.map((code) => code.slice(0, 2));
  location.replace(`${root}${asked.find((code) => offered.includes(code)) ?? offered[0]}/index.html`);
} else if (root) {
  for (const link of document.querySelectorAll("[href]:not([rel=canonical])")) link.href = root + link.getAttribute("href");
  document.querySelector("#missing").hidden = false;
}
