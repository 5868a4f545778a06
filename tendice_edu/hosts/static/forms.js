// The two forms that need a script: a child's secret pictures, and sending a backup.

function drawTaps(form, tapped) {
  const slots = [...form.querySelectorAll(".td-slots li")];
  form.elements.pictures.value = tapped.join(" ");
  // A slot shows only that it is filled, since a neighbour may be looking.
  slots.forEach((slot, place) => slot.classList.toggle("td-filled", place < tapped.length));
  form.querySelector("[role=status]").textContent = slots[tapped.length - 1]?.dataset.said ?? "";
  if (tapped.length === slots.length) form.submit();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-picture]");
  if (!button) return;
  const { form, dataset: { picture } } = button;
  const tapped = form.elements.pictures.value.split(" ").filter(Boolean);
  if (tapped.length === form.querySelectorAll(".td-slots li").length) return;
  // No secret has a picture twice, so a double tap is one tap.
  if (!tapped.includes(picture)) drawTaps(form, picture ? [...tapped, picture] : []);
});

document.addEventListener("change", ({ target }) => {
  const { sendTo, most, tooMuch, failed } = target.dataset;
  if (!sendTo || !target.files.length) return;
  const [file] = target.files;
  const [bar, alert] = target.closest("section").querySelectorAll("progress, [role=alert]");
  const show = (problem) => {
    alert.textContent = problem;
    alert.hidden = !problem;
    bar.hidden = Boolean(problem);
    target.disabled = !problem;
    target.value = "";
  };
  if (file.size > Number(most)) return show(tooMuch.replace("{name}", () => file.name));
  const request = new XMLHttpRequest();
  request.open("POST", `${sendTo}&${new URLSearchParams({ name: file.name })}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (bar.value = total ? loaded / total : 0);
  request.onloadend = () =>
    request.response?.next ? location.assign(request.response.next) : show(request.response?.problem ?? failed);
  request.send(file);
  show("");
});
