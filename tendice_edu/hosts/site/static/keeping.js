// The front page's side of offline.js, and its request for lasting storage. It comes before site.js.

/** Browsers allow neither over plain HTTP. `changed` is called whenever one of the three facts has. */
class Keeping {
  constructor(changed) {
    this.isWhole = this.hasUpdate = this.isLasting = false;
    this.change = (facts) => changed(Object.assign(this, facts));
    this.used = [];
    navigator.storage?.persisted?.().then((isLasting) => this.change({ isLasting }), () => {});
    try {
      this.workers = navigator.serviceWorker;
    } catch {
      // Firefox refuses where it may store nothing.
    }
    if (this.workers) this.listen();
  }

  listen() {
    let controller = this.workers.controller;
    this.workers.onmessage = ({ data }) => this.change(data);
    this.workers.oncontrollerchange = () => {
      // Only the tab that asked is reloaded. In another, somebody may be typing.
      if (controller && this.mayReload) location.reload();
      else if (controller) this.change({ hasUpdate: true });
      controller = this.workers.controller;
      this.use();
    };
    addEventListener("online", () => this.use());
    // A version that arrived during the last visit takes over now, before anything has begun.
    this.mayReload = true;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (this.mayReload = false), true);
    this.workers.getRegistration().then((found) => found?.waiting?.postMessage({ update: "if alone" }), () => {});
  }

  /** Called once Python has started, so that the browser has the files and nobody waits. */
  async start() {
    if (this.hasStarted || !this.workers) return;
    this.hasStarted = true;
    this.use();
    const found = (this.registration = await this.workers.register("offline.js").catch(() => null));
    if (!found) return;
    const look = () => found.waiting && this.workers.controller && this.change({ hasUpdate: true });
    const follow = () => found.installing?.addEventListener("statechange", look);
    found.onupdatefound = follow;
    follow();
    look();
    // On a Home Screen, a page may stay open for weeks.
    document.addEventListener("visibilitychange", () => document.hidden || found.update().catch(() => {}));
  }

  /** Files that Python fetched before there was a service worker are kept too. */
  use(...addresses) {
    this.used.push(...addresses);
    if (addresses.length) this.change({ isWhole: false });
    if (this.hasStarted) this.workers.controller?.postMessage({ used: this.used });
  }

  update() {
    this.mayReload = true;
    if (this.registration?.waiting) this.registration.waiting.postMessage({ update: "now" });
    else location.reload();
  }

  /** Firefox puts this question to the user, so it waits until there is work to keep. */
  askToLast() {
    if (this.hasAsked || this.isLasting) return;
    this.hasAsked = true;
    navigator.storage?.persist?.().then((isLasting) => this.change({ isLasting }), () => {});
  }
}
