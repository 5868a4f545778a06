// Voilà loads MathJax on every page, from the internet or from a large file. No screen holds TeX.
window.MathJax = { Hub: { Config() {}, Configured() {}, Queue() {}, Register: { StartupHook() {} } }, Ajax: {} };
