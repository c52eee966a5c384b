// Plays a reply's pieces one after another, as they arrive.

let context;
let playing = [];
let endsAt = 0;

// Browsers allow sound only after a touch, so this is called at one.
export function wake() {
  context ??= new AudioContext();
  context.resume();
}

export function openMicrophone() {
  if (navigator.audioSession) navigator.audioSession.type = "auto";
  return navigator.mediaDevices.getUserMedia({ audio: true });
}

export function hush() {
  for (const source of playing) source.stop();
  playing = [];
  endsAt = 0;
}

// Resolves with the seconds until it will have been heard.
export async function play(bytes, signal) {
  if (!context) return 0;
  const source = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(bytes) });
  if (signal?.aborted) return 0;
  // Or an iPhone's silent switch mutes it.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  source.connect(context.destination);
  source.start((endsAt = Math.max(endsAt, context.currentTime)));
  endsAt += source.buffer.duration;
  playing.push(source);
  return endsAt - context.currentTime;
}
