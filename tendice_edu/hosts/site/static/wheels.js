// Unpacks the site's wheels into Python.

export const packagesFolder = (pyodide) => pyodide.runPython("__import__('site').getsitepackages()[0]");

export function unpack(pyodide, content) {
  pyodide.unpackArchive(content, "zip", { extractDir: packagesFolder(pyodide) });
}

/** Python asks for a data file by its archive's name, which no module can have. */
export const isArchive = (name) => /^data-\w+\.zip$/.test(name);

/** An import cannot wait for a promise, so this request blocks. The answer is for late.py. */
export function installNow(pyodide, address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.send();
    unpack(pyodide, new Uint8Array(request.response));
    return "done";
  } catch (error) {
    console.error(error);
    return "failed";
  }
}
