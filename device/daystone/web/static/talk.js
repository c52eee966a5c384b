// The conversation. Whatever comes from the diary is put on the page as text, never as markup.

import { ask, isSignedIn, refresh, Refusal, words as common } from "./box.js";
import { openDrafts } from "./drafts.js";
import { newId, watchButton } from "./recorder.js";
import { hush, play, wake } from "./voice.js";

const RETRY_MS = 30_000;
const element = (id) => document.getElementById(id);
const fromTemplate = (id) => element(id).content.firstElementChild.cloneNode(true);
const [stone, hint, typing, aloud] = ["stone", "hint", "typing", "aloud"].map(element);
const words = element("talk").dataset;
// Without storage, as in some private windows, a recording is still kept for as long as the page is open.
const drafts = openDrafts(words.key).catch(() => null);
const unsent = new Map();
let reply = new AbortController();
let typed = { id: newId(), text: "" };

function interrupt() {
  wake();
  hush();
  reply.abort();
  reply = new AbortController();
}

function tell(text) {
  hint.textContent = stone.matches(".listening") ? words.talkListening : text;
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read; !(read = await reader.read()).done; ) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

async function showReply(response, signal) {
  const turn = fromTemplate("turn");
  const said = turn.querySelector(".words");
  let opening = { space: " " };
  element("conversation").prepend(turn);
  for await (const piece of linesOf(response)) {
    if (piece.sound) {
      if (signal.aborted) break;
      await play(Uint8Array.from(atob(piece.sound), (character) => character.charCodeAt(0)).buffer, signal);
    } else if (piece.sources) {
      opening = piece;
      turn.lang = piece.language;
      turn.querySelector(".heard").textContent = piece.heard;
      for (const { url, label } of piece.sources) {
        turn.querySelector(".sources").append(Object.assign(document.createElement("a"), { href: url, textContent: label }));
      }
    } else {
      said.append((said.firstChild ? opening.space : "") + piece.line);
      turn.scrollIntoView({ block: "nearest" });
    }
  }
  if (opening.locks) return location.replace("/sign-in");
  if (opening.recording && !signal.aborted) await play(await (await fetch(opening.recording)).arrayBuffer(), signal);
}

// Resolves once the box has the words. The reply then shows itself.
async function send(address, body) {
  const { signal } = reply;
  tell(words.talkThinking);
  try {
    const response = await ask(`${address}aloud=${+aloud.checked}`, { body });
    showReply(response, signal).then(refresh).catch(() => {});
  } finally {
    tell(words.talkHint);
  }
}

async function deliver(take) {
  const ago = (time) => Math.round((Date.now() - time) / 1000);
  unsent.get(take.id)?.notice.remove();
  unsent.delete(take.id);
  try {
    await send(`/talk/sound/${take.id}?began=${ago(take.began)}&ended=${ago(take.ended)}&`, new Blob(take.parts));
    await forget(take);
  } catch (error) {
    keep(take, error);
  }
}

async function forget(take) {
  unsent.get(take.id)?.notice.remove();
  unsent.delete(take.id);
  await take.storing;
  await (await drafts)?.remove(take.id).catch(() => {});
}

async function keep(take, error) {
  const notice = fromTemplate("unsent-take");
  await take.storing;
  notice.toggleAttribute("data-unsaved", !take.isStored);
  notice.querySelector("span").textContent = take.isStored ? words.waitingHere : words.waitingUnstored;
  notice.querySelector("small").textContent = error instanceof Refusal ? error.message : common.noConnection;
  notice.querySelector("[data-retry]").onclick = () => (wake(), retry(take));
  notice.querySelector("[data-discard]").onclick = () => confirm(words.discardSure) && forget(take);
  notice.querySelector("[data-save]").onclick = () => {
    const suffix = MediaRecorder.isTypeSupported("audio/webm") ? "webm" : "m4a";
    const download = `daystone-${new Date(take.began).toISOString().slice(0, 10)}.${suffix}`;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob(take.parts)), download }).click();
  };
  element("unsent").append(notice);
  unsent.set(take.id, { take, notice, isWorthRetrying: error.status !== 400 });
}

const alone = (id, work) => navigator.locks.request(id, { ifAvailable: true }, (lock) => lock && work());
const retry = (take) => alone(take.id, () => isSignedIn().then(() => deliver(take)));

function retryAll() {
  for (const { take, isWorthRetrying } of unsent.values()) if (isWorthRetrying) retry(take);
}

function showListening(isListening) {
  stone.classList.toggle("listening", isListening);
  stone.toggleAttribute("data-unsaved", isListening);
  stone.querySelector("span").textContent = isListening ? words.talkStop : words.talk;
  tell(words.talkHint);
}

for (const touch of ["pointerdown", "keydown"]) stone.addEventListener(touch, interrupt);
stone.addEventListener("pointerup", wake);

watchButton(stone, {
  began: () => showListening(true),
  piece(take, number, blob) {
    take.storing = Promise.all([drafts, take.storing])
      .then(([store]) => store.add(take, number, blob))
      .then(() => (take.isStored ??= true), () => (take.isStored = false));
  },
  async ended(take) {
    showListening(false);
    if (take.parts.length) await deliver(take);
  },
  failed: () => tell(words.noMicrophone),
});

typing.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = typing.elements.text;
  const text = field.value.trim();
  if (!text || typing.ariaBusy) return;
  // The same words keep their id, so that a second try cannot add them twice.
  if (text !== typed.text) typed = { id: newId(), text };
  interrupt();
  typing.ariaBusy = "true";
  try {
    await send(`/talk/text/${typed.id}?`, text);
    typed.text = "";
    if (field.value.trim() === text) field.value = "";
  } catch (error) {
    tell(error.message);
    if (!(await isSignedIn())) element("signed-out").hidden = false;
  }
  typing.ariaBusy = null;
});

typing.elements.text.addEventListener("keydown", (event) => {
  // Enter also picks a character in a Chinese input method; Safari then gives the code 229.
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229) {
    event.preventDefault();
    typing.requestSubmit();
  }
});

aloud.checked = localStorage.getItem("aloud") !== "no";
aloud.addEventListener("change", () => {
  localStorage.setItem("aloud", aloud.checked ? "yes" : "no");
  if (!aloud.checked) interrupt();
});

addEventListener("online", retryAll);
setInterval(retryAll, RETRY_MS);
addEventListener("beforeunload", (event) => document.querySelector("[data-unsaved]") && event.preventDefault());

drafts.then(async (store) => {
  for (const id of (await store?.ids()) ?? []) await alone(id, () => store.read(id).then(deliver, () => {}));
});
