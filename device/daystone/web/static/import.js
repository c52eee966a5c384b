import { ask, refresh, words } from "./box.js";

const form = document.getElementById("import");
const report = document.getElementById("report");

function tell(text, className) {
  report.replaceChildren(Object.assign(document.createElement("p"), { textContent: text, className }));
}

form.addEventListener("change", () => report.replaceChildren());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (form.ariaBusy) return;
  const body = new FormData(form, event.submitter);
  if (body.getAll("files").reduce((sum, file) => sum + file.size, 0) > form.dataset.largest) {
    return tell(form.dataset.tooLarge, "notice trouble");
  }
  form.ariaBusy = "true";
  tell(words.working, "soft");
  try {
    // The box has made this from a template, which escapes every name and message in it.
    report.innerHTML = (await (await ask(form.action, { body })).json()).html;
    await refresh();
  } catch (error) {
    tell(error.message, "notice trouble");
  }
  form.ariaBusy = null;
});

document.getElementById("look").disabled = false;
