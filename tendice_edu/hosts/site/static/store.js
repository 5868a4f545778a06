// Keeps Python's data folder in the browser's IndexedDB, and the same in every tab.
// Emscripten's IDBFS would do the first, but it deletes whatever another tab has saved meanwhile.

export const HOME = "/home/tendice/";
const NAME = "tendice-edu";
const VERSION = 1;
const FILES = "files";

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = () => reject(request.error);
  });
}

export class Store {
  constructor(disk, folder) {
    this.disk = disk;
    this.folder = folder;
    // How each file looked when it was last stored.
    this.stored = new Map();
    disk.mkdirTree(folder);
  }

  async load() {
    const opening = indexedDB.open(NAME, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES, { keyPath: "path" });
    const database = await answer(opening);
    this.tabs = new BroadcastChannel(NAME);
    this.tabs.onmessage = ({ data }) => data.forEach((file) => this.take(file));
    for (const file of await answer(database.transaction(FILES).objectStore(FILES).getAll())) this.take(file);
    // Set last, so that files that could not be read are never written over.
    this.database = database;
  }

  /** A file with no content is one that was deleted. */
  take({ path, content, modified }) {
    const place = this.folder + path;
    if (!content) {
      if (this.disk.analyzePath(place).exists) this.disk.unlink(place);
      return this.stored.delete(path);
    }
    this.disk.mkdirTree(place.slice(0, place.lastIndexOf("/")));
    this.disk.writeFile(place, content);
    this.disk.utime(place, modified, modified);
    this.stored.set(path, this.look(path));
  }

  look(path) {
    const { ino, size, mtime } = this.disk.stat(this.folder + path);
    return [ino, size, +mtime].join();
  }

  *paths(below = "") {
    for (const name of this.disk.readdir(this.folder + below)) {
      if (name === "." || name === "..") continue;
      if (this.disk.isDir(this.disk.stat(this.folder + below + name).mode)) yield* this.paths(`${below}${name}/`);
      else yield below + name;
    }
  }

  read(path) {
    const place = this.folder + path;
    return { path, content: this.disk.readFile(place), modified: +this.disk.stat(place).mtime };
  }

  /** Store every change, or none. After a failure, the next call tries the same changes again. */
  async save() {
    const present = new Map([...this.paths()].map((path) => [path, this.look(path)]));
    const changes = [...new Set([...present.keys(), ...this.stored.keys()])]
      .filter((path) => present.get(path) !== this.stored.get(path))
      .map((path) => (present.has(path) ? this.read(path) : { path }));
    if (!changes.length) return;
    const transaction = this.database.transaction(FILES, "readwrite");
    const files = transaction.objectStore(FILES);
    for (const file of changes) file.content ? files.put(file) : files.delete(file.path);
    await answer(transaction);
    for (const { path, content } of changes) content ? this.stored.set(path, present.get(path)) : this.stored.delete(path);
    this.tabs.postMessage(changes);
  }
}
