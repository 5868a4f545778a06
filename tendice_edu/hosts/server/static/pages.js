// The server's pages: the poster's buttons, shared browsers, and the socket that carries a screen.

const WHO_KEY = "tendice-who";
// Why the server closed the socket: see Closing in attendance.py.
const OUT_OF_DATE = 4000;
const SOMEONE_ELSE = 4001;
const RESTING = 4002;
const REFUSED = 4003;
// The server speaks at least every six seconds.
const SILENCE_MS = 15000;
const LONGEST_PAUSE_MS = 3000;

let who, connection, news, uncovered;

function copyLink(button) {
  // The clipboard's own interface needs HTTPS, which a classroom seldom has.
  getSelection().selectAllChildren(document.querySelector(".td-link"));
  if (document.execCommand("copy")) button.nextElementSibling.textContent = button.dataset.copy;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-copy]")) copyLink(button);
  if (button?.matches("[data-print]")) print();
  if (button?.matches("[data-enlarge]")) target.closest(".td-poster").classList.toggle("td-enlarged");
  if (button?.matches("[data-resume]")) news.send("resume");
  if (target.closest("[data-sign-out]")) tellOtherTabs("");
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".td-enlarged [data-enlarge]")?.click();
});

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.tooLarge) return;
  const [file] = target.files;
  const fits = !file || file.size <= Number(target.dataset.mostBytes);
  target.setCustomValidity(fits ? "" : target.dataset.tooLarge.replace("{name}", () => file.name));
  target.reportValidity();
});

function tellOtherTabs(signedIn) {
  try {
    localStorage.setItem(WHO_KEY, signedIn);
  } catch {
    // With storage turned off, the server still empties the tabs that show a screen.
  }
}

/** Leave nothing of this page for whoever has the browser now. */
function empty() {
  const notice = document.querySelector("#emptied");
  if (!notice) return;
  connection?.stop();
  news?.close();
  document.title = notice.dataset.title;
  document.body.replaceChildren(notice.content);
}

function checkWho() {
  try {
    if (who !== undefined && (localStorage.getItem(WHO_KEY) ?? who) !== who) empty();
  } catch {
    // As above.
  }
}

addEventListener("storage", checkWho);
// A tab that was frozen has heard nothing.
document.addEventListener("visibilitychange", checkWho);

/** Keep a box at the top of the page filled with this HTML. With none, there is no box. */
function overlay(name, html) {
  let box = document.querySelector(`body > .${name}`);
  if (!html) return box?.remove();
  if (!box) {
    box = Object.assign(document.createElement("section"), { className: `td ${name}`, tabIndex: -1 });
    box.setAttribute("role", "alert");
    document.querySelector(".td-bar")?.after(box);
  }
  if (box.html !== html) box.innerHTML = box.html = html;
  return box;
}

/** The page stays as it is under the cover, with all that was typed. The bar is left free, for signing out. */
function showCover(html) {
  const main = document.querySelector("main");
  if (!main || Boolean(html) === Boolean(uncovered)) return;
  const focused = uncovered;
  uncovered = html && document.activeElement;
  main.inert = Boolean(html);
  (overlay("td-cover", html) ?? focused).focus({ preventScroll: true });
  if (html) window.speechSynthesis?.cancel();
}

/** Hear of pauses and of new work. A page with a screen hears from that screen instead. */
function followNews() {
  const path = document.querySelector("[data-pause]")?.dataset.pause;
  if (!path) return;
  news = new WebSocket(socketAddress(path));
  news.onmessage = ({ data }) => {
    const { cover, banner, work } = JSON.parse(data);
    showCover(cover);
    overlay("td-banner", banner);
    if (work !== undefined) showWork(work);
  };
  news.onclose = ({ code }) => {
    showCover("");
    overlay("td-banner", "");
    if (code < OUT_OF_DATE) setTimeout(followNews, LONGEST_PAUSE_MS);
  };
}

/** A list that has not changed is left alone, with its focus. */
function showWork(html) {
  const list = document.querySelector("[data-open-work]");
  const fresh = Object.assign(document.createElement("div"), { innerHTML: html });
  if (list && list.innerHTML !== fresh.innerHTML) list.replaceChildren(...fresh.childNodes);
}

function socketAddress(path) {
  const address = new URL(path, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  return address;
}

class Connection {
  constructor(stage) {
    this.stage = stage;
    this.dialog = document.querySelector(".td-pause");
    this.drawing = import(new URL("screen.js", HERE));
    this.drawing.catch(() => this.rest());
    this.failures = 0;
    this.dialog.addEventListener("cancel", (event) => event.preventDefault());
    this.dialog.addEventListener("close", () => this.say(this.dialog.dataset.state));
    this.dialog.querySelector("button").addEventListener("click", () => this.reload());
    addEventListener("offline", () => this.socket && this.lost());
    this.connect();
  }

  connect() {
    const address = socketAddress(this.stage.dataset.socket);
    for (const entry of Object.entries({ who, ...place() })) address.searchParams.set(...entry);
    const socket = (this.socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.hear(data);
    socket.onclose = ({ code }) => this.closed(code);
    this.isNew = true;
    this.expectWord();
  }

  expectWord() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.lost(), SILENCE_MS);
  }

  stop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  lost() {
    this.stop();
    this.say("lost");
    // By chance, so that a whole class does not come back in the same instant.
    const pause = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.timer = setTimeout(() => this.connect(), pause);
  }

  rest() {
    this.stop();
    this.say("resting");
  }

  closed(code) {
    if (code === REFUSED) return this.stop();
    if (code === RESTING) return this.rest();
    if (code === SOMEONE_ELSE) return empty();
    if (code !== OUT_OF_DATE) return this.lost();
    this.stop();
    document.body.replaceChildren();
    location.reload();
  }

  /** Without a server, a reload would put the browser's own error in place of this page. */
  reload() {
    fetch(location.href, { redirect: "manual" }).then(() => location.reload(), () => this.lost());
  }

  say(state) {
    this.dialog.dataset.state = state;
    if (!state) this.dialog.close();
    else if (!this.dialog.open && this.dialog.isConnected) this.dialog.showModal();
  }

  async hear(data) {
    this.expectWord();
    if (!data) return;
    const { View } = await this.drawing;
    if (typeof data !== "string") return this.view.save(this.label, [data]);
    const message = JSON.parse(data);
    if (message.download) return (this.label = message);
    this.stage.querySelector(".td-loading")?.remove();
    this.stage.querySelector(".td-refusal").hidden = !message.problem;
    this.stage.querySelector(".td-refusal p").textContent = message.problem ?? "";
    this.stage.querySelector("#screen").hidden = Boolean(message.problem);
    if (this.isNew) {
      this.say("");
      this.view?.giveUpWaiting();
      this.isNew = false;
    }
    if (message.problem) return showCover("");
    this.failures = 0;
    this.view = this.view ?? new View(this.stage.querySelector("#screen"), (...sent) => this.send(...sent));
    keepPlace(message);
    this.view.paint(message);
    showCover(message.cover);
  }

  send(message, buffers) {
    if (!this.socket || this.isNew) return;
    const text = JSON.stringify(message);
    this.socket.send(buffers.length ? new Blob([text, "\n", ...buffers]) : text);
  }
}

document.addEventListener("DOMContentLoaded", () => {
  who = document.querySelector("[data-who]").dataset.who;
  tellOtherTabs(who);
  const stage = document.querySelector(".td-stage");
  if (stage) connection = new Connection(stage);
  else followNews();
});
