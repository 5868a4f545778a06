// What the server's pages and the site's front page both need. It comes before their own scripts.

const HERE = document.currentScript.src;

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => (document.documentElement.dataset.jpThemeLight = String(!dark.matches));
dark.addListener(followTheme);
followTheme();

// A page that comes back from the browser's cache has missed whatever happened meanwhile.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** Where this page was. The browser keeps it over a reload, and a link that is followed afresh has none. */
function place() {
  return { session: "", bookmark: "", ...history.state };
}

function keepPlace({ session, bookmark }) {
  if (place().session !== session || place().bookmark !== bookmark) history.replaceState({ session, bookmark }, "");
}
