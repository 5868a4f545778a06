// JupyterLite's kernel starts Python through this, and so shares the front page's games and progress.

import { loadPyodide as load } from "./pyodide.mjs";
import { HOME, Store } from "./store.js";

export async function loadPyodide(options) {
  const pyodide = await load({ ...options, env: { ...options.env, TENDICE_HOME: HOME } });
  const store = new Store(pyodide.FS, HOME);
  await store.load().catch(console.error);
  if (!store.database) return pyodide;
  // Whenever Python has done something, the kernel says so. One save then follows, once Python is at rest.
  const post = self.postMessage.bind(self);
  let saving = Promise.resolve();
  let isDue = false;
  const save = () => ((isDue = false), store.save().catch(console.error));
  self.postMessage = (...message) => {
    if (!isDue) saving = saving.then(save);
    isDue = true;
    post(...message);
  };
  return pyodide;
}
