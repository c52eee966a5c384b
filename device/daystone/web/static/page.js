// What every page does. All but the conversation and the import also work without it.
// A control that needs a script is written as disabled, and that script switches it on.

import { ask, isSignedIn, refresh, words } from "./box.js";
import { hush } from "./voice.js";

const WATCH_MS = 20_000;
const POLL_MS = 2_000;

let isSaving = false;

function hasUnsavedWords() {
  const isTyped = (field) => field.value !== field.defaultValue && !field.matches(".key");
  return [...document.querySelectorAll("textarea")].some(isTyped) || document.querySelector("[data-unsaved]");
}

// Once the diary is locked it leaves the screen. A page with unsaved words is veiled until the next sign-in.
async function watch() {
  const answer = await isSignedIn();
  if (answer !== false) return answer;
  hush();
  document.body.classList.add("veiled");
  document.getElementById("signed-out").hidden = false;
  if (!hasUnsavedWords()) location.replace("/sign-in");
  return false;
}

if ("owner" in document.body.dataset) {
  let hasTyped = false;
  document.addEventListener("input", () => (hasTyped = true));
  document.addEventListener("visibilitychange", () => document.hidden || watch());
  setInterval(async () => {
    if ((await watch()) && (hasTyped || document.querySelector(".listening"))) await ask("/visit").catch(() => {});
    hasTyped = false;
  }, WATCH_MS);
  addEventListener("beforeunload", (event) => !isSaving && hasUnsavedWords() && event.preventDefault());
}

setInterval(() => !document.hidden && document.querySelector("[data-poll]") && refresh().catch(() => {}), POLL_MS);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.matches(".download") || isSaving) return;
  if (form.ariaBusy === "true") return event.preventDefault();
  form.ariaBusy = "true";
  if (form.matches(".precious")) {
    // The browser's own error page would lose what was typed.
    event.preventDefault();
    const answer = await watch();
    if ((isSaving = answer === true)) return form.requestSubmit(event.submitter);
    form.ariaBusy = null;
    if (answer === null) alert(words.noConnection);
  }
});

addEventListener("pageshow", (event) => event.persisted && location.reload());

for (const button of document.querySelectorAll("[data-print]")) {
  button.addEventListener("click", () => print());
  button.disabled = false;
}

const zone = document.querySelector("[data-local-zone]");
if (zone) zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const box of document.querySelectorAll("[data-reveal]")) {
  const fields = box.form.querySelectorAll("[type=password]");
  box.addEventListener("change", () => {
    for (const field of fields) Object.assign(field, { type: box.checked ? "text" : "password", spellcheck: false, autocapitalize: "none" });
  });
  box.disabled = false;
}
