// One go at the pad, beside the ghost.

import type { NamedFile } from "../generated/wreck.js";
import { byId } from "./dom.js";
import type { Lane } from "./lane.js";
import { listenToPad } from "./pad.js";
import { eachPicture, showShots } from "./screens.js";
import { playSound } from "./speaker.js";

const readout = byId("play-readout", HTMLOutputElement);

/** Plays until the phase is over or `ending` is aborted. There is no movie if the clock never started. */
export async function play(lane: Lane, ending: AbortController): Promise<NamedFile | undefined> {
  const buttons = listenToPad(ending.signal);
  readout.value = "Get ready";
  // Half a frame in hand keeps a display of 60 Hz from wavering between no frame and two.
  let [owed, clock] = [0.5, 0];
  try {
    await lane.call("go");
    await eachPicture(async (frames) => {
      owed += frames;
      const due = Math.floor(owed);
      owed -= due;
      if (due === 0 || ending.signal.aborted) return !ending.signal.aborted;
      const { shots, sounds, isOver } = await lane.call("press", buttons(), due);
      showShots(shots);
      sounds.forEach(playSound);
      clock = shots[0]?.clock ?? 0;
      if (clock > 0) readout.value = `frame ${clock}`;
      return !isOver;
    });
  } finally {
    ending.abort();
  }
  const contents = new Uint8Array(await lane.call("finish"));
  return clock > 0 ? { name: "your-run.bk2", contents } : undefined;
}
