// Any browser can read this file. One that is older than those in docs/reference/devices.md is told so.
(function () {
  var canStyle = window.CSS && CSS.supports && CSS.supports("selector(:has(a))");
  if (!canStyle || !window.HTMLDialogElement || !Object.hasOwn) document.getElementById("too-old").style.display = "block";
  if (canStyle && CSS.supports("container-type", "size")) return;
  var sheet = document.querySelector("link[rel=stylesheet]");
  sheet.href = sheet.href.replace(/pages\.css$/, "old.css");
})();
