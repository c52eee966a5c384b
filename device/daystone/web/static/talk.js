// The conversation. Whatever comes from the diary is put on the page as text, never as markup.

import { ask, isSignedIn, refresh } from "./box.js";
import { openDrafts } from "./drafts.js";
import { newId, watchButton } from "./recorder.js";
import { hush, play, wake } from "./voice.js";

const RETRY_MS = 30_000;
const TYPING = "typing";
const element = (id) => document.getElementById(id);
const fromTemplate = (id) => element(id).content.firstElementChild.cloneNode(true);
const [stone, hint, typing, aloud] = ["stone", "hint", "typing", "aloud"].map(element);
const words = element("talk").dataset;
// Without storage, as in some private windows, a recording is still kept for as long as the page is open.
const drafts = openDrafts(words.key).catch(() => null);
const unsent = new Map();
let reply = new AbortController();
let storingText;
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

// A reply that came while the phone was in a pocket has not been had yet.
async function inView() {
  while (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

async function showReply(response, signal) {
  const turn = fromTemplate("turn");
  const said = turn.querySelector(".words");
  let opening = { space: " " };
  let receipt;
  element("conversation").prepend(turn);
  for await (const piece of linesOf(response)) {
    if (piece.sound) {
      if (signal.aborted) continue;
      await play(Uint8Array.from(atob(piece.sound), (character) => character.charCodeAt(0)).buffer, signal);
    } else if (piece.receipt) {
      receipt = piece.receipt;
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
  if (receipt) await inView().then(() => ask(receipt)).catch(() => {});
  if (opening.recording && !signal.aborted) await play(await (await fetch(opening.recording)).arrayBuffer(), signal);
}

// Resolves once the box has the words. The reply then shows itself.
async function send(address, body) {
  const { signal } = reply;
  tell(words.talkThinking);
  try {
    const response = await ask(`${address}aloud=${+aloud.checked}`, { body });
    element("needs-repair").hidden = true;
    showReply(response, signal).then(refresh).catch(() => {});
  } catch (error) {
    element("needs-repair").hidden = !error.needsRepair;
    throw error;
  } finally {
    tell(words.talkHint);
  }
}

function forget(take) {
  take.notice?.remove();
  unsent.delete(take.id);
  return drafts.then((store) => store?.remove(take.id)).catch(() => {});
}

function showUnsent(take, error) {
  const notice = fromTemplate("unsent-take");
  notice.toggleAttribute("data-unsaved", !take.isStored);
  notice.querySelector("span").textContent = take.isStored ? words.waitingHere : words.waitingUnstored;
  notice.querySelector("small").textContent = error.message;
  notice.querySelector("[data-retry]").onclick = () => (wake(), (take.isRefused = false), retry());
  notice.querySelector("[data-discard]").onclick = () => confirm(words.discardSure) && forget(take);
  notice.querySelector("[data-save]").onclick = () => {
    const suffix = MediaRecorder.isTypeSupported("audio/webm") ? "webm" : "m4a";
    const download = `daystone-${new Date(take.began).toISOString().slice(0, 10)}.${suffix}`;
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob(take.parts)), download }).click();
  };
  take.notice?.remove();
  element("unsent").append((take.notice = notice));
}

// In the order spoken, and none before those ahead of it: "keep that secret" must follow its entry.
// Resolves with what is holding them up, if anything is.
function sendUnsent() {
  return navigator.locks.request("sending", async () => {
    const ago = (time) => Math.round((Date.now() - time) / 1000);
    let obstacle = null;
    for (const take of [...unsent.values()].sort((one, other) => one.began - other.began)) {
      if (take.isRefused) continue;
      try {
        if (obstacle) throw obstacle;
        await send(`/talk/sound/${take.id}?began=${ago(take.began)}&ended=${ago(take.ended)}&`, new Blob(take.parts));
        await forget(take);
      } catch (error) {
        // One that the box cannot read does not hold up the rest.
        take.isRefused = [400, 413].includes(error.status);
        if (!take.isRefused) obstacle = error;
        showUnsent(take, error);
      }
    }
    return obstacle;
  });
}

const retry = () => unsent.size && isSignedIn().then(sendUnsent);

// What was stored by an earlier page, unless another tab is still recording it.
const recovered = drafts.then(async (store) => {
  for (const id of (await store?.ids()) ?? []) {
    const take = await navigator.locks.request(id, { ifAvailable: true }, (lock) => lock && store.read(id)).catch(() => null);
    if (take && id === TYPING) await recoverTyping(take);
    else if (take) unsent.set(id, take);
  }
});

// With the draft come the words that were last sent, and their id.
async function recoverTyping({ parts }) {
  const [text, sent] = await Promise.all(parts.map((part) => new Blob([part]).text()));
  // The owner may have begun to type while the page was loading.
  const field = typing.elements.text;
  if (!field.value.includes(text)) field.value = [text, field.value].filter(Boolean).join("\n");
  if (sent) typed = JSON.parse(sent);
}

// Not before an earlier page's draft is back in the field, or this would write over it.
function storeTyping() {
  const field = typing.elements.text;
  storingText = Promise.all([drafts, recovered, storingText])
    .then(async ([store]) => {
      const text = field.value;
      const parts = [text, JSON.stringify(typed)].map((part) => new Blob([part]));
      await (text ? Promise.all(parts.map((part, number) => store.add({ id: TYPING }, number, part))) : store.remove(TYPING));
      // Stored words no longer count as unsaved.
      if (field.value === text) field.defaultValue = text;
    })
    .catch(() => {});
  return storingText;
}

function showListening(isListening) {
  stone.classList.toggle("listening", isListening);
  stone.toggleAttribute("data-unsaved", isListening);
  stone.querySelector("span").textContent = isListening ? words.talkStop : words.talk;
  tell(words.talkHint);
}

stone.addEventListener("pointerdown", interrupt);
stone.addEventListener("keydown", ({ key }) => ["Enter", " "].includes(key) && interrupt());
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
    if (take.parts.length) unsent.set(take.id, take);
    await recovered.then(sendUnsent);
  },
  failed: () => tell(words.noMicrophone),
});

typing.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = typing.elements.text;
  const text = field.value.trim();
  if (!text || typing.ariaBusy) return;
  interrupt();
  typing.ariaBusy = "true";
  try {
    const obstacle = await recovered.then(sendUnsent);
    if (obstacle) throw obstacle;
    // The same words keep their id, through a reload too, so that a second try cannot add them twice.
    if (text !== typed.text) typed = { id: newId(), text };
    await storeTyping();
    await send(`/talk/text/${typed.id}?`, text);
    typed.text = "";
    if (field.value.trim() === text) field.value = "";
    storeTyping();
  } catch (error) {
    tell(error.needsRepair ? words.typedNeedsRepair : error.message);
    if (!(await isSignedIn())) element("signed-out").hidden = false;
  }
  typing.ariaBusy = null;
});

typing.elements.text.addEventListener("keydown", (event) => {
  // A phone has no Shift+Enter, so there Enter starts a new line.
  if (matchMedia("(pointer: coarse)").matches) return;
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

typing.addEventListener("input", storeTyping);
addEventListener("online", retry);
setInterval(retry, RETRY_MS);
recovered.then(() => typing.elements.text.value && storeTyping());
recovered.then(sendUnsent);

// Until now a press would have done nothing, and sending would have put the words in the address.
for (const control of element("talk").querySelectorAll(":disabled")) control.disabled = false;
