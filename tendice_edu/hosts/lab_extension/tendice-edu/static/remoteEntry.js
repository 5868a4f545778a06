// An extension for JupyterLab, Notebook 7 and JupyterLite. It imports nothing, and so needs no build.
// A screen whose kernel has gone shows its picture, and a lesson opens its screens by itself.
(() => {
  const VIEW = "application/vnd.jupyter.widget-view+json";
  const PICTURE = "td-picture";
  const READY = "ready";
  const STYLE = `
    .td-starting .${PICTURE} > p { visibility: hidden; }
    .td-starting .${PICTURE} img { opacity: 0.5; cursor: progress; }
    .td-starting.jp-mod-noOutputs .jp-Cell-inputWrapper { animation: td-starting 1s alternate infinite; cursor: progress; }
    @keyframes td-starting { to { opacity: 0.3; } }
    @media (prefers-reduced-motion: reduce) { .td-starting .jp-Cell-inputWrapper { animation: none !important; } }`;

  // anywidget needs this, and JupyterLab runs in browsers that lack it: Safari before 17.4, for one.
  AbortSignal.any ??= (signals) => {
    const joined = new AbortController();
    for (const signal of signals) {
      if (signal.aborted) joined.abort(signal.reason);
      signal.addEventListener("abort", () => joined.abort(signal.reason), { signal: joined.signal });
    }
    return joined.signal;
  };

  const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
  const sourceOf = (cell) => cell.model.sharedModel.getSource();
  const outputsOf = ({ model }) => Array.from({ length: model.outputs.length }, (_, place) => model.outputs.get(place));
  const isTagged = (cell) => [cell.model.getMetadata("tags")].flat().includes(READY);

  /** Keeps one open notebook's screens alive, or else shows their pictures. */
  class Keeper {
    constructor(app, panel) {
      this.panel = panel;
      // A browser keeps its own copy of a site's notebook, and those of earlier releases have no tags.
      this.isOnASite = app.hasPlugin("@jupyterlite/pyodide-kernel-extension:kernel");
      // The output that each picture has replaced, in case its screen turns out to be alive.
      this.replaced = new WeakMap();
      this.round = 0;
      const session = panel.sessionContext;
      session.kernelChanged.connect(() => this.sleep(), panel);
      session.statusChanged.connect((_, status) => {
        if (["starting", "restarting", "autorestarting", "dead"].includes(status)) this.sleep();
        else if (status === "idle") this.wake();
      }, panel);
      this.opened = Promise.all([panel.context.ready, app.restored]);
      panel.context.ready.then(() => this.sleep());
    }

    sleep() {
      if (this.panel.isDisposed) return;
      this.round++;
      this.isAsleep = true;
      for (const cell of codeCells(this.panel)) {
        outputsOf(cell).forEach((output, place) => {
          if (!output.data[VIEW] || !String(output.data["text/html"]).includes(PICTURE)) return;
          const whole = output.toJSON();
          const { [VIEW]: _view, ...data } = whole.data;
          this.setOutput(cell, place, { ...whole, data });
          this.replaced.set(cell.model.outputs.get(place), whole);
        });
      }
      const session = this.panel.sessionContext;
      this.showStarting(!session.hasNoKernel && session.session?.kernel?.status !== "dead");
      if (session.session?.kernel?.status === "idle") this.wake();
    }

    /** Swapping a screen and its picture is no change that anyone should be asked to save. */
    setOutput(cell, place, output) {
      const { dirty } = this.panel.model;
      cell.model.outputs.set(place, output);
      this.panel.model.dirty = dirty;
    }

    showStarting(isStarting) {
      for (const cell of codeCells(this.panel)) cell.toggleClass("td-starting", isStarting && isTagged(cell));
    }

    async wake() {
      if (!this.isAsleep) return;
      this.isAsleep = false;
      const round = this.round;
      const isCurrent = () => round === this.round && !this.panel.isDisposed;
      try {
        await this.opened;
        const kernel = this.panel.sessionContext.session?.kernel;
        if (!kernel || !isCurrent() || !this.usesThePackage()) return;
        // JupyterLite never answers this question. There a screen that was closed is opened afresh.
        const reply = this.isOnASite ? null : await kernel.requestCommInfo({ target_name: "jupyter.widget" });
        if (!isCurrent()) return;
        this.bringBack(reply?.content.comms ?? {});
        if (!codeCells(this.panel).some(isTagged) && !this.isOnASite) return;
        const asked = this.summary();
        const lesson = await ask(kernel, asked);
        if (lesson && isCurrent()) await this.prepare(lesson, asked);
      } catch (error) {
        // A restart cancels whatever was asked, and starts a round of its own.
        if (isCurrent()) console.error("tendice-edu could not prepare this notebook", error);
      } finally {
        if (isCurrent()) this.showStarting(false);
      }
    }

    usesThePackage() {
      const hasPicture = (cell) => outputsOf(cell).some((output) => this.replaced.has(output));
      return codeCells(this.panel).some((cell) => hasPicture(cell) || sourceOf(cell).includes("tendice_edu"));
    }

    bringBack(living) {
      for (const cell of codeCells(this.panel)) {
        outputsOf(cell).forEach((output, place) => {
          const whole = this.replaced.get(output);
          if (whole && Object.hasOwn(living, whole.data[VIEW].model_id)) this.setOutput(cell, place, whole);
        });
      }
    }

    summary() {
      const cells = this.panel.content.widgets.map((cell) => ({ cell_type: cell.model.type, source: sourceOf(cell) }));
      const metadata = { tendice: this.panel.model.getMetadata("tendice") };
      return JSON.stringify({ path: this.panel.context.localPath, metadata, cells });
    }

    /** Only the installed package says what may run. Nothing that a notebook says of itself is trusted. */
    async prepare({ ready, newer }, asked) {
      if (newer && asked === this.summary()) this.panel.model.fromJSON(newer);
      const isIdle = (cell) => cell.model.executionState !== "running";
      const isOpen = (cell) => outputsOf(cell).some((output) => output.data[VIEW]);
      const cells = codeCells(this.panel).filter((cell) => ready.includes(sourceOf(cell)) && isIdle(cell) && !isOpen(cell));
      // The notebook's own command would move the selection, and scroll.
      await Promise.all(cells.map((cell) => cell.constructor.execute(cell, this.panel.sessionContext)));
    }
  }

  /** Ask hosts/lessons.py about a notebook. A string in JSON is a string in Python, and never code. */
  async function ask(kernel, summary) {
    const code = `print(__import__("tendice_edu.hosts.lessons").hosts.lessons.opening(${JSON.stringify(summary)}))`;
    const request = kernel.requestExecute({ code, silent: true, store_history: false, stop_on_error: false });
    let printed = "";
    request.onIOPub = ({ content }) => void (content.name === "stdout" && (printed += content.text));
    const reply = await request.done;
    return reply.content.status === "ok" ? JSON.parse(printed.trim().split("\n").pop()) : null;
  }

  /** A picture takes no focus, and a screen that is replaced loses it. The keys that follow are still theirs. */
  function keepKeys() {
    const isScreen = (target) => target.closest?.(".jp-OutputArea-output")?.querySelector(`.td, .${PICTURE}`);
    let isPlaying = false;
    addEventListener("pointerdown", ({ target }) => (isPlaying = Boolean(isScreen(target))), true);
    addEventListener(
      "keydown",
      (event) => {
        if (event.key === "Tab") isPlaying = false;
        else if (event.target.closest?.(".td")) isPlaying = true;
        else if (isPlaying && event.target.matches?.(".jp-Cell, .jp-Notebook, .jp-OutputArea, .jp-OutputArea-output")) {
          if (event.key !== "Enter" || !event.shiftKey) event.stopPropagation();
        }
      },
      true,
    );
  }

  const plugin = {
    id: "tendice-edu:lessons",
    description: "Opens the lessons of tendice_edu ready to use.",
    autoStart: true,
    activate(app) {
      document.head.appendChild(document.createElement("style")).textContent = STYLE;
      keepKeys();
      app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void new Keeper(app, panel) });
    },
  };

  // This is all that Jupyter asks of a bundle from webpack.
  (window._JUPYTERLAB ??= {})["tendice-edu"] = { init() {}, get: async () => () => ({ __esModule: true, default: plugin }) };
})();
