// The static site's front page: the tiles, the progress bar, and the screen that the address names.
// It is a plain script, so that it can still explain itself when opened from a file or in an old browser.

const LANGUAGE_KEY = "tendice-language";
// These last until the page is loaded again.
const FATAL = ["file", "browser", "network", "stopped"];

const all = (selector) => [...document.querySelectorAll(selector)];
const query = () => Object.fromEntries(new URLSearchParams(location.search));
const troubles = new Set();
let settings, worker, drawing, language, keeping;
let uncopied = "";
let progress = 0;
let unanswered = 0;
// The open screen. Its number tells its answers from those of a screen that was left.
let screen = { number: 0 };

function chooseLanguage() {
  const asked = query().language;
  const known = (code) => all("template").some((template) => template.dataset.language === code);
  let kept = language;
  try {
    if (known(asked)) localStorage.setItem(LANGUAGE_KEY, asked);
    kept = localStorage.getItem(LANGUAGE_KEY);
  } catch (error) {
    // Storage may be turned off. The choice then lasts as long as the page.
  }
  const browsers = navigator.languages.map((tag) => tag.slice(0, 2));
  return [asked, kept, settings.language, ...browsers, "en"].find(known);
}

function showState() {
  for (const notice of all("[data-trouble]")) notice.hidden = !troubles.has(notice.dataset.trouble);
  const failed = troubles.has("refused") || FATAL.some((name) => troubles.has(name));
  document.body.classList.toggle("td-failed", failed);
  document.querySelector(".td-progress").hidden = progress === null || failed;
  for (const bar of all("progress")) {
    if (typeof progress === "number") bar.value = progress;
    else bar.removeAttribute("value");
  }
  const facts = { uncopied, update: keeping?.hasUpdate, offline: keeping?.isWhole, fleeting: !keeping?.isLasting };
  for (const part of all("[data-when]")) part.hidden = !facts[part.dataset.when];
  document.querySelector("[data-uncopied]").textContent = uncopied;
}

function fail(trouble) {
  // A newer version may mend it.
  keeping.start();
  troubles.add(trouble);
  showState();
}

function ask(request) {
  unanswered++;
  if (worker) worker.postMessage(request);
}

function showPage() {
  if (screen.view) screen.view.close();
  screen = { number: screen.number + 1 };
  troubles.delete("refused");
  language = document.documentElement.lang = chooseLanguage();
  const template = document.querySelector(`template[data-language="${language}"]`);
  document.querySelector("#page").replaceChildren(template.content.cloneNode(true));
  document.querySelector(`[data-speak="${language}"]`).setAttribute("aria-current", "true");
  const { activity = "", resume, signs, ...options } = query();
  const tile = all("[data-tile]").find((tile) => tile.dataset.tile === activity);
  document.title = (tile || template).dataset.title;
  for (const part of all("[data-on]")) if (part.dataset.on !== (activity ? "activity" : "home")) part.remove();
  showState();
  if (activity) document.querySelector("h1").textContent = document.title;
  delete options.language;
  const link = { activity, options, language, signs: signs || settings.signs, resume: Boolean(resume) };
  ask({ screen: screen.number, link: { ...link, ...place(), front: location.origin + location.pathname } });
}

async function hearScreen(shown, { problem, page, message, buffers }) {
  if (problem) {
    document.querySelector("[data-trouble=refused]").textContent = problem;
    troubles.add("refused");
  }
  const { View } = await drawing;
  if (shown !== screen) return;
  if (message) shown.view.save(message, buffers);
  if (!page) return;
  const post = (action, buffers) => ask({ screen: shown.number, action, buffers });
  shown.view = shown.view || new View(document.querySelector("#screen"), post);
  keepPlace(page);
  shown.view.paint(page);
  const playing = document.querySelector(".td-playing");
  if (playing) playing.textContent = page.playing ?? "";
}

function hear({ data }) {
  if (data.screen === screen.number) hearScreen(screen, data).catch(() => fail("network"));
  if (data.trouble) troubles.add(data.trouble);
  if ("unsaved" in data) troubles[data.unsaved ? "add" : "delete"]("unsaved");
  if ("progress" in data) progress = data.progress;
  if (data.used) keeping.use(data.used);
  uncopied = data.uncopied ?? uncopied;
  if (uncopied || data.page?.step) keeping.askToLast();
  if (data.finished && --unanswered === 0) {
    progress = null;
    keeping.start();
  }
  showState();
}

function startPython() {
  if (location.protocol === "file:") return troubles.add("file");
  if (!window.WebAssembly || !window.Worker || !window.DecompressionStream) return troubles.add("browser");
  keeping = new Keeping(showState);
  drawing = import(new URL("screen.js", HERE));
  worker = new Worker(new URL("worker.js", HERE), { type: "module" });
  worker.onmessage = hear;
  // A script that never arrived gives an event with no message.
  worker.onerror = (event) => fail(event.message ? "browser" : "network");
  ask({ python: { ...settings.python, folder: new URL(settings.python.folder, location.href).href } });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-when=update]")) keeping.update();
  if (!target.closest("[data-when=uncopied]")) document.querySelector("[data-when=uncopied]").open = false;
  const button = target.closest("[data-copy]");
  if (!button) return;
  getSelection().selectAllChildren(document.querySelector(".td-link"));
  if (document.execCommand("copy")) button.nextElementSibling.textContent = button.dataset.copy;
});

/** Links within the page change its address, and Python keeps running. */
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="?"]');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || document.body.matches(".td-failed")) return;
  event.preventDefault();
  const { signs } = query();
  history.pushState(null, "", link.href + (signs ? `&${new URLSearchParams({ signs })}` : ""));
  showPage();
  scrollTo(0, 0);
  document.querySelector(link.dataset.speak ? "[data-speak][aria-current]" : "h1").focus();
});

document.addEventListener("DOMContentLoaded", () => {
  settings = JSON.parse(document.querySelector("#settings").textContent);
  startPython();
  showPage();
  addEventListener("popstate", showPage);
});
