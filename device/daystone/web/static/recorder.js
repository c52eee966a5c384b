// The button: hold it and speak, or tap, speak and tap again. As on the box.

import { openMicrophone } from "./voice.js";

const HOLD_MS = 600;
const PIECE_MS = 2000;
const LONGEST_MS = 30 * 60 * 1000;

export const newId = () => crypto.randomUUID().replaceAll("-", "");

// `events` has began(), piece(take, number, blob), ended(take) and failed().
export function watchButton(button, events) {
  let recorder = null;
  let isOpening = false;
  // A hold can end before the microphone opens, as while the browser asks for permission.
  let isLetGo = false;
  let pressedAt = null;

  async function begin() {
    if (isOpening) return;
    [isOpening, isLetGo] = [true, false];
    let stream;
    try {
      stream = await openMicrophone();
      const take = { id: newId(), began: Date.now(), parts: [] };
      // Another tab must not send it while it is still growing.
      if (!isLetGo) await navigator.locks.request(take.id, () => record(stream, take));
      else isOpening = false;
    } catch {
      [isOpening, recorder] = [false, null];
      events.failed();
    }
    stream?.getTracks().forEach((track) => track.stop());
  }

  async function record(stream, take) {
    recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64_000 });
    recorder.ondataavailable = ({ data }) => data.size && events.piece(take, take.parts.push(data) - 1, data);
    const stopped = new Promise((resolve) => (recorder.onstop = resolve));
    const limit = setTimeout(finish, LONGEST_MS);
    const screen = navigator.wakeLock?.request().catch(() => {});
    recorder.start(PIECE_MS);
    isOpening = false;
    events.began();
    await stopped;
    clearTimeout(limit);
    recorder = null;
    stream.getTracks().forEach((track) => track.stop());
    screen?.then((lock) => lock?.release());
    await take.storing;
    events.ended(Object.assign(take, { ended: Date.now() }));
  }

  function finish() {
    isLetGo = isOpening;
    if (recorder?.state === "recording") recorder.stop();
  }

  button.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    button.setPointerCapture(event.pointerId);
    pressedAt = recorder ? null : event.timeStamp;
    recorder ? finish() : begin();
  });
  for (const release of ["pointerup", "pointercancel"]) {
    button.addEventListener(release, (event) => {
      if (pressedAt !== null && event.timeStamp - pressedAt >= HOLD_MS) finish();
      pressedAt = null;
    });
  }
  // From a keyboard or a screen reader.
  button.addEventListener("click", (event) => event.detail || (recorder ? finish() : begin()));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
