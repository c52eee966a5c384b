import { openMicrophone, play, wake } from "./voice.js";

const CHECK_MS = 3000;
const button = document.getElementById("check");
const said = document.getElementById("checked");

button.addEventListener("click", async () => {
  wake();
  button.disabled = true;
  try {
    const stream = await openMicrophone();
    const recorder = new MediaRecorder(stream);
    const heard = new Promise((resolve) => (recorder.ondataavailable = (event) => resolve(event.data)));
    recorder.start();
    said.textContent = button.dataset.talkListening;
    setTimeout(() => stream.getTracks().forEach((track) => track.stop()), CHECK_MS);
    await play(await (await heard).arrayBuffer());
    said.textContent = button.dataset.soundPlayed;
  } catch {
    said.textContent = button.dataset.noMicrophone;
  }
  button.disabled = false;
});

button.disabled = false;
