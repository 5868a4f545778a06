// The server's own pages: the dark theme, the poster's buttons, and a watch on an activity's kernel.

const WATCH_MS = 4000;

const dark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => (document.documentElement.dataset.jpThemeLight = String(!dark.matches));
dark.addEventListener("change", followTheme);
followTheme();

function copyLink(button) {
  // The clipboard's own interface needs HTTPS, which a classroom seldom has.
  getSelection().selectAllChildren(document.querySelector(".td-link"));
  if (document.execCommand("copy")) button.nextElementSibling.textContent = button.dataset.copy;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  const poster = target.closest(".td-poster");
  if (button?.matches("[data-copy]")) copyLink(button);
  if (button?.matches("[data-print]")) print();
  if (button?.matches("[data-enlarge]")) poster.classList.toggle("td-enlarged");
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".td-enlarged [data-enlarge]")?.click();
});

/** A stopped server, a seat given up or a sleeping tablet would otherwise leave a page that ignores taps. */
function watch(stage) {
  const dialog = document.querySelector(".td-pause");
  let doubts = 0;
  let wasShown = false;

  async function health() {
    try {
      const options = { headers: { "X-XSRFToken": stage.dataset.token }, signal: AbortSignal.timeout?.(10000) };
      const answer = await fetch(stage.dataset.kernel, options);
      if (!answer.ok) return "gone";
      const shown = stage.querySelector("#screen .td") !== null;
      wasShown ||= shown;
      return !wasShown || (shown && (await answer.json()).connections > 0) ? "well" : "cut-off";
    } catch {
      return "unreachable";
    }
  }

  async function look() {
    const state = document.hidden ? "well" : await health();
    doubts = state === "well" ? 0 : doubts + 1;
    dialog.dataset.state = state;
    if ((state === "gone" || doubts > 1) && !dialog.open) dialog.showModal();
    setTimeout(look, WATCH_MS);
  }

  dialog.addEventListener("submit", async (event) => {
    event.preventDefault();
    dialog.dataset.state = await health();
    if (dialog.dataset.state !== "unreachable") location.reload();
  });
  setTimeout(look, WATCH_MS);
}

document.addEventListener("DOMContentLoaded", () => {
  const stage = document.querySelector(".td-stage");
  if (!stage) return;
  if ("resumable" in stage.dataset) {
    // From now on this address means "the game that I was playing", even to a new kernel.
    const address = new URL(location.href);
    address.searchParams.set("resume", "yes");
    history.replaceState(null, "", address);
  }
  // Voilà closes its connection when a page is left, so one that comes back from the cache is dead.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  watch(stage);
});
