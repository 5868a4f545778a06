// JupyterLite's kernel starts Python through this, and so works as the front page does.

import { loadPyodide as load } from "./pyodide.mjs";
import { HOME, Store } from "./store.js";
import { installNow, isArchive } from "./wheels.js";

function fetchWheelsLate(pyodide) {
  const wheels = Object.values(pyodide.lockfile.packages);
  const install = (module) => {
    const file = isArchive(module) ? module : wheels.find(({ imports }) => imports.includes(module))?.file_name;
    return file ? installNow(pyodide, new URL(file, import.meta.url)) : "unknown";
  };
  pyodide.pyimport("tendice_edu.hosts.site.late").fetch_when_needed(install);
}

/** Games and progress outlast the kernel. Whenever Python has done something the kernel says so, and a save follows. */
async function keepFiles(pyodide) {
  const store = new Store(pyodide.FS, HOME);
  await store.load();
  const post = self.postMessage.bind(self);
  let saving = Promise.resolve();
  let isDue = false;
  function save() {
    isDue = false;
    return store.save().catch(console.error);
  }
  self.postMessage = (...message) => {
    if (!isDue) saving = saving.then(save);
    isDue = true;
    post(...message);
  };
}

export async function loadPyodide(options) {
  const pyodide = await load({ ...options, env: { ...options.env, TENDICE_HOME: HOME } });
  fetchWheelsLate(pyodide);
  await keepFiles(pyodide).catch(console.error);
  return pyodide;
}
