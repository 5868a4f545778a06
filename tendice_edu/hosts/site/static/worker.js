// Runs Python away from the page, so that the page stays alive while it loads and works.

import { HOME, Store } from "./store.js";
import * as wheels from "./wheels.js";

// Starting Python takes about as long as fetching it over a school's network.
const FETCHING_SHARE = 0.6;

const realFetch = fetch.bind(self);
const unpacked = new Set();
let python, pyodide, store, bridge;
// The request being served, and its last page, which waits until the move is stored.
let current, heldPage;

class NotLoaded extends Error {}

const address = ({ name, stamp }) => `${python.folder}${name}?v=${stamp}`;

async function download(files, share = 1) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let arrived = 0;
  async function one(file) {
    const reader = (await realFetch(address(file))).body.getReader();
    const content = new Uint8Array(file.size);
    let filled = 0;
    for (let part; !(part = await reader.read()).done; ) {
      content.set(part.value, filled);
      filled += part.value.length;
      arrived += part.value.length;
      postMessage({ progress: (share * arrived) / total });
    }
    if (filled !== file.size) throw new Error(`${file.name} is missing or incomplete`);
    if (!file.name.endsWith(".bin")) return content;
    return new Response(new Blob([content]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  }
  try {
    return await Promise.all(files.map(one));
  } catch (cause) {
    throw new NotLoaded(cause.message);
  }
}

function unpack(module, content) {
  wheels.unpack(pyodide, content);
  unpacked.add(module);
  postMessage({ used: address(python.wheels[module]) });
}

/** The format is that of `_joined` in bytecode.py. */
function unpackFirst(content) {
  const folder = wheels.packagesFolder(pyodide);
  let start = content.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(content.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content.subarray(start, (start += size)), { canOwn: true });
  }
}

const forPython = {
  paint(text) {
    const page = JSON.parse(text);
    if (page.answered === current.action?.id) heldPage = page;
    else postMessage({ screen: current.screen, page });
  },

  send(text, content) {
    postMessage({ screen: current.screen, message: JSON.parse(text), buffers: [content.toJs()] });
  },

  install(module) {
    const isData = wheels.isArchive(module);
    if (!isData && (!Object.hasOwn(python.wheels, module) || unpacked.has(module))) return "unknown";
    postMessage({ progress: "unknown" });
    const used = isData ? python.folder + module : address(python.wheels[module]);
    const outcome = wheels.installNow(pyodide, used);
    if (outcome === "done") {
      unpacked.add(module);
      postMessage({ used });
    }
    return outcome;
  },
};

async function start() {
  const [loader, engine, machineCode, library, packages] = await download(python.core, FETCHING_SHARE);
  // Pyodide itself would only log this, and then wait for ever.
  if (!WebAssembly.validate(machineCode)) throw new Error("This browser’s WebAssembly is too old");
  // Everything is handed over from memory, since many hosts give .mjs and .wasm files the wrong type.
  const local = (content, type) => URL.createObjectURL(new Blob([content], { type }));
  self.fetch = async (url, options) =>
    String(url).endsWith(".wasm")
      ? new Response(machineCode, { headers: { "Content-Type": "application/wasm" } })
      : realFetch(url, options);
  const { loadPyodide } = await import(local(loader, "text/javascript"));
  pyodide = await loadPyodide({
    indexURL: python.folder,
    createPyodideModule: (await import(local(engine, "text/javascript"))).default,
    stdLibURL: local(library, "application/zip"),
    lockFileContents: { info: python.info, packages: {} },
    packageBaseUrl: python.folder,
    env: { TENDICE_HOME: HOME, LANG: `${navigator.language.replace("-", "_")}.UTF-8` },
  });
  self.fetch = realFetch;
  postMessage({ progress: 0.8 });
  unpackFirst(new Uint8Array(packages));
  store = new Store(pyodide.FS, HOME);
  await store.load().catch(() => postMessage({ unsaved: true }));
  postMessage({ progress: 0.9 });
  bridge = pyodide.pyimport("tendice_edu.hosts.site.bridge").Bridge(forPython);
}

async function save() {
  const saved = await store.save().then(() => Boolean(store.database), () => false);
  postMessage({ unsaved: !saved });
}

async function open({ screen, link }) {
  const modules = (python.beforeOpening[link.activity] ?? []).filter((module) => !unpacked.has(module));
  const contents = await download(modules.map((module) => python.wheels[module]), 0.9);
  modules.forEach((module, place) => unpack(module, contents[place]));
  const opened = JSON.parse(bridge.open(JSON.stringify(link)));
  await save();
  postMessage({ screen, ...opened });
}

async function act({ screen, action, buffers }) {
  heldPage = undefined;
  bridge.act(JSON.stringify(action), buffers);
  await save();
  postMessage({ screen, page: heldPage });
}

async function serve(request) {
  current = request;
  try {
    if (request.python) {
      python = request.python;
      for (const module of python.rest.modules) python.wheels[module] = python.rest;
      await start();
    } else if (bridge) {
      await (request.link ? open(request) : act(request));
      postMessage({ uncopied: bridge.uncopied(Boolean(request.link)) });
    }
  } catch (error) {
    console.error(error);
    postMessage({ trouble: error instanceof NotLoaded ? "network" : bridge ? "stopped" : "browser" });
  }
  postMessage({ finished: true });
}

let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => serve(data)));
