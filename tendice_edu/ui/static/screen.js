// Shows the HTML that Python draws, and sends back what the user does. It knows no game.

const DOUBLE_TAP_MS = 350;
const TYPING_PAUSE_MS = 200;
const PATIENCE_MS = 6000;
const STILL_TYPING_MS = 2500;
const MESSAGES = ".td-notice, .td-feedback, .td-hint";
const NARROWEST_WALL = 640;
const SMALLEST_WALL_ZOOM = 0.7;
const PICTURES = "application/x-tendice-pictures";
const MOST_PICTURES = 60;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Make `live` match `fresh` in place, so that focus, scrolling and typed text survive. */
function morph(live, fresh, resetInputs) {
  const wanted = [...fresh.childNodes];
  wanted.forEach((next, place) => {
    const current = live.childNodes[place];
    if (!current) live.append(next);
    else if (identity(current) !== identity(next)) current.replaceWith(next);
    else if (current.nodeType === Node.ELEMENT_NODE) morphElement(current, next, resetInputs);
    else if (current.data !== next.data) current.data = next.data;
  });
  while (live.childNodes.length > wanted.length) live.lastChild.remove();
}

function identity(node) {
  const marks = ["name", "type", "data-id"].map((name) => node.getAttribute?.(name));
  return [node.nodeName, ...marks].join();
}

function drawnValue(input) {
  if (input.matches("select")) return (input.querySelector("[selected]") ?? input.options[0])?.value;
  return input.matches("[type=checkbox], [type=radio]") ? input.defaultChecked : input.defaultValue;
}

function morphElement(live, fresh, resetInputs) {
  // Drawings are most of a page, hold nothing that was typed, and seldom change.
  if (live.localName === "svg" && live.isEqualNode(fresh)) return;
  const isInput = live.matches("input:not([type=file]), textarea, select");
  const before = isInput && drawnValue(live);
  const keepsOpen = live.matches("details") && !resetInputs;
  for (const { name } of [...live.attributes]) {
    if (!fresh.hasAttribute(name) && !(keepsOpen && name === "open")) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
  morph(live, fresh, resetInputs);
  if (!isInput) return;
  const drawn = drawnValue(live);
  const beingTyped = live === document.activeElement && isTextInput(live);
  if (resetInputs || (drawn !== before && !beingTyped)) {
    live[typeof drawn === "boolean" ? "checked" : "value"] = drawn;
  }
}

function isTextInput(element) {
  return element.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
}

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function child(parent, className, attributes = {}) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = className;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Only a voice on the device will do: any other sends the text to a server. */
function localVoice(language) {
  const suits = (voice) => voice.localService && voice.lang.toLowerCase().split(/[-_]/)[0] === language;
  const voices = globalThis.speechSynthesis?.getVoices().filter(suits) ?? [];
  return voices.find((voice) => voice.lang === navigator.language) ?? voices.find((voice) => voice.default) ?? voices[0];
}

function spoken(text, voice) {
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 });
}

// Each drawing becomes a style rule, which serves every screen on the page for as long as it is open.
const pictures = { have: new Set(), style: null };

function keepPictures(drawings) {
  pictures.style ??= document.head.appendChild(document.createElement("style"));
  for (const [code, svg] of Object.entries(drawings)) {
    const image = `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
    if (svg && !pictures.have.has(code)) pictures.style.sheet.insertRule(`[data-picture="${CSS.escape(code)}"] { background-image: ${image} }`);
    pictures.have.add(code);
  }
}

/** A screen inside the element `host`. `post(message, buffers)` takes an action to its session. */
export class View {
  constructor(host, post) {
    this.post = post;
    this.name = Math.random().toString(36).slice(2);
    this.sent = 0;
    this.root = child(host, "td", { role: "group", tabindex: "-1" });
    this.notices = child(this.root, "td-notices", { role: "alert" });
    this.waiting = child(this.root, "td-waiting", { role: "status" });
    this.body = child(this.root, "td-body");
    this.voice = child(this.root, "td-hidden", { "aria-live": "polite" });
    this.listen();
    // A browser finds its voices some time after the page has loaded.
    this.findVoice = () => this.root.toggleAttribute("data-speaks", Boolean(localVoice(this.root.lang)));
    globalThis.speechSynthesis?.addEventListener?.("voiceschanged", this.findVoice);
    this.ticker = setInterval(() => this.tick(), 200);
    // eslint-disable-next-line compat/compat -- where it is lacking, there is no button
    this.root.toggleAttribute("data-can-fill", Boolean(document.fullscreenEnabled));
    this.sizes = new ResizeObserver(() => this.fitWall());
    this.sizes.observe(this.root);
    document.fonts.ready.then(() => this.fitWall());
  }

  close() {
    this.sizes.disconnect();
    document.removeEventListener("keydown", this.strayKey);
    clearInterval(this.ticker);
    globalThis.speechSynthesis?.removeEventListener?.("voiceschanged", this.findVoice);
    this.hush();
    this.giveUpWaiting();
  }

  giveUpWaiting() {
    clearTimeout(this.patience);
    delete this.root.dataset.busy;
  }

  paint(page) {
    if (!page.serial) return;
    // A new session is the same screen after a restart, so what was typed stays.
    const stepped = page.session === this.page?.session && page.step !== this.page.step;
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const focusedAction = focused?.dataset.action;
    const isNews = this.page !== undefined && page.serial !== this.page.serial;
    const asked = page.answered === this.awaited ? this.asked : undefined;
    const [typed, told] = [this.typed(), this.messages().map((message) => message.textContent)];
    if (asked) this.asked = undefined;
    this.page = page;
    this.paintedAt = performance.now();
    // Setting the language, even to the same one, restyles everything inside.
    if (this.root.lang !== page.language) this.root.lang = page.language;
    this.findVoice();
    if (stepped || page.cover) this.hush();
    this.root.setAttribute("aria-label", page.title);
    morph(this.notices, parsed(page.notices));
    morph(this.body, parsed(page.html), stepped);
    this.keepTyped(typed, stepped, asked?.fields);
    // What was said in an earlier step may have been for one player's ears only.
    if (stepped || (isNews && page.say)) this.voice.replaceChildren();
    if (isNews && page.say) child(this.voice, "").append(page.say);
    this.waiting.textContent = "";
    clearTimeout(this.patience);
    if (page.answered === this.awaited) delete this.root.dataset.busy;
    this.fitWall();
    this.tick();
    this.askForPictures();
    // Last, since moving the focus lays the page out at once.
    if (focused) this.keepFocus(focused, focusedAction, stepped);
    if (asked) this.reveal(told);
  }

  /** A request that is lost with the connection is made again by a later drawing. */
  askForPictures() {
    const shown = [...this.body.querySelectorAll("[data-picture]")].map((picture) => picture.dataset.picture);
    const lacking = [...new Set(shown)].filter((code) => !pictures.have.has(code));
    if (!lacking.length || performance.now() - this.picturesAskedAt < PATIENCE_MS) return;
    this.picturesAskedAt = performance.now();
    this.post({ pictures: lacking.slice(0, MOST_PICTURES), id: `${this.name}-pictures` }, []);
  }

  messages() {
    return [...this.root.querySelectorAll(MESSAGES)];
  }

  /** The answer to an action may lie beyond the edge of a small window. */
  reveal(told) {
    const isNew = (message) => !told.includes(message.textContent);
    const answer = this.notices.querySelector("p") ?? (this.page.say && this.messages().find(isNew));
    if (answer) answer.scrollIntoView({ block: "nearest" });
  }

  typed() {
    const inputs = [...this.body.querySelectorAll("input[name], textarea[name]")].filter(isTextInput);
    return new Map(inputs.map((input) => [input.name, { input, text: input.value, drawn: input.defaultValue }]));
  }

  /** Put back the text of a field that has moved, and what was typed while a hint was on its way. */
  keepTyped(before, stepped, sent = {}) {
    for (const [name, { input, drawn }] of this.typed()) {
      const old = before.get(name);
      const stays = old && (stepped ? drawn === sent[name] && old.text !== drawn : drawn === old.drawn);
      if (stays && input.value !== old.text) input.value = old.text;
    }
  }

  /** Enlarge a view for the wall until it just fits. Within one `data-scene` it never grows again, and so holds still. */
  fitWall() {
    const wall = this.body.querySelector("[data-wall]");
    if (!wall?.clientWidth) return;
    const scene = wall.dataset.scene && [wall.dataset.scene, wall.offsetWidth, wall.offsetHeight].join();
    if (!scene || scene !== this.scene) this.zoom = Math.max(1, wall.offsetWidth / NARROWEST_WALL);
    this.scene = scene;
    for (; ; this.zoom *= 0.96) {
      this.root.style.setProperty("--td-wall-zoom", this.zoom);
      const fits = wall.scrollHeight <= wall.clientHeight + 1 && wall.scrollWidth <= wall.clientWidth + 1;
      if (fits || this.zoom < SMALLEST_WALL_ZOOM) return;
    }
  }

  switchFullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else this.root.requestFullscreen();
  }

  keepFocus(focused, action, stepped) {
    const [mark, value] = focused.name && isTextInput(focused) ? ["name", focused.name] : ["data-action", action];
    const same = value && this.body.querySelector(`[${mark}="${CSS.escape(value)}"]:not(:disabled)`);
    const unchanged = focused.isConnected && !focused.disabled && focused.dataset.action === action;
    const asked = this.body.querySelector("[data-focus]:not(:disabled)");
    const next = (stepped && asked) || (unchanged && focused) || same || asked || this.body.querySelector(".td-prompt");
    (next ?? this.root).focus({ preventScroll: next === focused || !next?.closest("[data-arrows]") });
  }

  send(message, buffers = []) {
    this.awaited = `${this.name}-${++this.sent}`;
    this.root.dataset.busy = "";
    clearTimeout(this.patience);
    this.patience = setTimeout(() => {
      this.waiting.textContent = this.page?.waiting ?? "";
      if (this.asked) this.waiting.scrollIntoView({ block: "nearest" });
    }, PATIENCE_MS);
    this.post({ ...message, id: this.awaited }, buffers);
  }

  act(element, extra = {}, buffers = []) {
    clearTimeout(this.typing);
    const fields = {};
    for (const input of this.body.querySelectorAll("[name]:not([type=file])")) {
      if (input.checked || !input.matches("[type=checkbox], [type=radio]")) fields[input.name] = input.value;
    }
    this.asked = element.dataset.seconds ? undefined : { fields };
    this.send({ action: element.dataset.action, step: this.page.step, fields, ...extra }, buffers);
  }

  /** The second tap of a double tap lands on whatever the first one drew there. */
  isEcho(event) {
    const last = this.lastTap;
    if (!last || event.detail === 0) return false;
    const near = Math.hypot(event.clientX - last.x, event.clientY - last.y) < 24;
    const quick = event.pointerType !== "mouse" && event.timeStamp - last.at < DOUBLE_TAP_MS;
    return near && (quick || (event.pointerType === "mouse" && event.detail === last.count + 1 && event.detail === 2));
  }

  tapped(event) {
    const button = event.target.closest("button");
    if (!button) return;
    if (button.parentElement.dataset.keysFor) return this.typeLetter(button, event.shiftKey);
    if (this.isEcho(event)) return event.preventDefault();
    const endsStep = button.type === "submit" || (button.dataset.action && !("repeatable" in button.dataset));
    this.lastTap = endsStep ? { x: event.clientX, y: event.clientY, at: event.timeStamp, count: event.detail } : null;
    if (button.dataset.action) this.act(button);
    if (button.dataset.say) this.say(button.dataset.say);
    if (button.dataset.word) this.sayWord(button.dataset.word, button.dataset.voice);
    if ("fullScreen" in button.dataset) this.switchFullScreen();
  }

  typeLetter(key, capital) {
    const input = this.body.querySelector(`[name="${CSS.escape(key.parentElement.dataset.keysFor)}"]`);
    const letter = capital && key.textContent !== "ß" ? key.textContent.toLocaleUpperCase(key.lang) : key.textContent;
    const kept = input.value.length - (input.selectionEnd - input.selectionStart);
    input.focus();
    if (kept === input.maxLength) return;
    input.setRangeText(letter, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** A word is short, so it is heard to its end even if its tap has ended the step. */
  sayWord(text, language) {
    const voice = localVoice(language);
    if (!voice) return;
    this.utterance = null;
    speechSynthesis.cancel();
    speechSynthesis.speak(spoken(text, voice));
  }

  /** A second tap on the same button stops the reading. */
  say(text) {
    const again = this.utterance?.text === text;
    const voice = localVoice(this.root.lang);
    this.hush();
    if (again || !voice) return;
    const utterance = spoken(text, voice);
    utterance.onend = utterance.onerror = () => this.utterance === utterance && (this.utterance = null);
    this.utterance = utterance;
    speechSynthesis.speak(utterance);
  }

  hush() {
    if (this.utterance) speechSynthesis.cancel();
    this.utterance = null;
  }

  async upload(input) {
    const files = [...input.files];
    this.root.dataset.busy = "";
    for (const file of files) {
      const buffers = file.size > this.page.most_bytes ? [] : [await file.arrayBuffer()];
      this.act(input, { file: file.name }, buffers);
    }
    if (!files.length) delete this.root.dataset.busy;
    input.value = "";
  }

  changed({ target }) {
    if (isTextInput(target)) this.typedAt = performance.now();
    if (!target.dataset.action) return;
    if (target.type === "file") return this.upload(target);
    if (!isTextInput(target)) return this.act(target);
    clearTimeout(this.typing);
    this.root.dataset.busy = "";
    this.typing = setTimeout(() => this.act(target), TYPING_PAUSE_MS);
  }

  pressed(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // When a field goes while somebody types in it, the rest of their word must not work the shortcuts.
    const stillTyping = event.key?.length === 1 && event.timeStamp - this.typedAt < STILL_TYPING_MS;
    if (isTextInput(event.target) || stillTyping) this.typedAt = event.timeStamp;
    if (isTextInput(event.target) || this.moveInGrid(event)) return;
    if (event.repeat && event.key === "Enter") return event.preventDefault();
    if (event.key === " " || event.key === "Enter") this.peek(event, true);
    if (stillTyping || event.repeat || event.target.matches("select")) return;
    const button = this.body.querySelector(`[data-action][data-key="${CSS.escape(event.key.toLowerCase())}"]`);
    if (!button) return;
    event.preventDefault();
    this.act(button);
  }

  /** In a table marked `data-arrows`, arrows move between buttons, and Enter presses the row's `data-enter`. */
  moveInGrid(event) {
    const cell = event.target.closest("[data-arrows] :is(td, th)");
    if (!cell) return false;
    const row = cell.parentElement;
    const enter = event.key === "Enter" && !event.repeat && row.querySelector("[data-enter]");
    const [down, across] = ARROWS[event.key] ?? [];
    if (enter && event.target.matches("[data-space]")) {
      this.act(enter);
      row.nextElementSibling?.querySelector("input, [data-space]")?.focus();
    } else if (down === undefined) return false;
    else {
      const away = (steps) => row.closest("table").rows[row.rowIndex + down * steps]?.cells[cell.cellIndex + across * steps];
      let steps = 1;
      while (away(steps) && !away(steps).querySelector("button:enabled")) steps++;
      away(steps)?.querySelector("button:enabled").focus();
    }
    event.preventDefault();
    return true;
  }

  peek(event, shown) {
    const name = shown && event.target.closest("[data-peek]")?.dataset.peek;
    for (const input of this.body.querySelectorAll(".td-masked")) {
      input.classList.toggle("td-peeking", input.name === name);
    }
  }

  tick() {
    for (const clock of this.body.querySelectorAll("[data-seconds]")) {
      const passed = "running" in clock.dataset && !this.page.cover ? (performance.now() - this.paintedAt) / 1000 : 0;
      if ("up" in clock.dataset) {
        const total = Math.floor(Number(clock.dataset.seconds) + passed);
        clock.textContent = `${Math.floor(total / 60)}:${String(total % 60).padStart(2, "0")}`;
        continue;
      }
      const left = Number(clock.dataset.seconds) - passed;
      clock.textContent = Math.max(0, Math.ceil(left));
      if (left <= 0 && passed > 0.1 && clock.dataset.action && !("busy" in this.root.dataset)) this.act(clock);
    }
  }

  save({ download, type, answers }, buffers) {
    // Every view of the widget hears this, and only the one that asked should act.
    if (!answers?.startsWith(this.name)) return;
    if (type === PICTURES) {
      keepPictures(JSON.parse(new TextDecoder().decode(buffers[0])));
      this.picturesAskedAt = undefined;
      return this.askForPictures();
    }
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob(buffers, { type }));
    link.download = download;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
  }

  listen() {
    const on = (type, listener) => this.root.addEventListener(type, listener);
    on("click", (event) => this.tapped(event));
    on("input", (event) => this.changed(event));
    on("keydown", (event) => this.pressed(event));
    for (const type of ["pointerdown", "submit"]) on(type, () => (this.typedAt = undefined));
    // After a reload nothing has the focus, so a page's only screen takes the keys.
    this.strayKey = (event) => {
      const isAlone = this.root.isConnected && document.querySelectorAll(".td").length === 1;
      if (event.target === document.body && isAlone) this.pressed(event);
    };
    document.addEventListener("keydown", this.strayKey);
    on("pointerdown", (event) => this.peek(event, true));
    // A hint leaves the cursor in the field beside it, so that the next digit lands there.
    on("mousedown", (event) => {
      if (event.target.closest("[data-keys-for] button")) return event.preventDefault();
      const form = event.target.closest("button[type=button]")?.form;
      if (form?.contains(document.activeElement) && isTextInput(document.activeElement)) event.preventDefault();
    });
    for (const type of ["pointerup", "pointercancel", "pointerleave", "keyup"]) on(type, (event) => this.peek(event, false));
    on("contextmenu", (event) => event.target.closest("[data-peek]") && (event.preventDefault(), event.stopPropagation()));
    on("submit", (event) => {
      event.preventDefault();
      if (event.target.dataset.action) this.act(event.target);
    });
  }
}

/** Keep every key from the notebook, where M turns a cell into text and X cuts it. Return how to stop. */
function keepKeys(host, root) {
  // Jupyter tries its shortcuts on the focused element first, so a mark on the root would come too late.
  const mark = ({ target }) => host.contains(target) && target.setAttribute("data-lm-suppress-shortcuts", "true");
  addEventListener("keydown", mark, true);
  host.addEventListener("keydown", (event) => event.stopPropagation());
  // A tap beside the screen, or on a disabled button, would give the focus to the cell.
  host.addEventListener("mousedown", (event) => root.contains(event.target) || event.preventDefault());
  host.addEventListener("pointerdown", () => root.contains(document.activeElement) || root.focus({ preventScroll: true }));
  return () => removeEventListener("keydown", mark, true);
}

/** This is what anywidget calls, in a notebook. */
function render({ model, el }) {
  const view = new View(el, (message, buffers) => model.send(message, undefined, buffers));
  const releaseKeys = keepKeys(el, view.root);
  const paint = () => view.paint(model.get("page"));
  const save = (message, buffers) => view.save(message, buffers);
  model.on("change:page", paint);
  model.on("msg:custom", save);
  paint();
  // After a reload the stored page is old: its clocks have moved on, or its kernel has gone.
  view.send({});
  return () => {
    view.close();
    releaseKeys();
    model.off("change:page", paint);
    model.off("msg:custom", save);
  };
}

export default { render };
