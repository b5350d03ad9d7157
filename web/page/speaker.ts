// The console's sound, a frame at a time.

import { byId } from "./dom.js";

const SAMPLE_RATE = 48_000;
/** Sound is queued this many seconds ahead, and dropped if the queue grows to the most. */
const [LEAD, MOST_LEAD] = [0.05, 0.2];

const isOn = byId("sound", HTMLInputElement);
let context: AudioContext | undefined;
let end = 0;

export function playSound(samples: Float32Array): void {
  if (!isOn.checked || samples.length === 0) return;
  context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
  if (context.state === "suspended") void context.resume();
  if (end < context.currentTime) end = context.currentTime + LEAD;
  if (end > context.currentTime + MOST_LEAD) return;
  const buffer = context.createBuffer(1, samples.length, SAMPLE_RATE);
  buffer.getChannelData(0).set(samples);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(end);
  end += buffer.duration;
}
