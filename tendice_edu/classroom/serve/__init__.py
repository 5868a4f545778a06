"""The class server: Voilà in the browser, a kernel for each pupil, and no way to run code."""
