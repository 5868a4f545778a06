// Unpacks the site's wheels into Python.

export function unpack(pyodide, content) {
  pyodide.unpackArchive(content, "zip", { extractDir: pyodide.runPython("__import__('site').getsitepackages()[0]") });
}

/** An import cannot wait for a promise, so this request blocks. The answer is for late_wheels.py. */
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
