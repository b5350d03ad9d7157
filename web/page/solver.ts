// Keeps the route, the race and the movies in step with the puzzle.
//
// Each change gets a glance: a short search on a worker that is never stopped. Once the changes rest, the whole job runs as
// the command would run it.

import type { NamedFile, News, Outcome, Request, Routing, Solve } from "../generated/wreck.js";
import { afterPaint, onClick } from "./dom.js";
import type { PuzzleHistory } from "./history.js";
import { Lane } from "./lane.js";
import type { Puzzle } from "./puzzle.js";
import { showNoRoute, showRoute, showUnrouted } from "./route.js";
import { shelf } from "./shelf.js";
import type { Stage } from "./stage.js";
import { Task } from "./task.js";

const GLANCE_SECONDS = 0.15;
/** The command's own. */
const USUAL_SECONDS = 10;
const USUAL_EFFORT = 3;
/** Each press of a button for more asks for so many times as much. */
const GROWTH = 4;
const REST_MILLISECONDS = 400;
/** Chromium lets an ended worker run on this long. With few processors, the next job waits for that. */
const LINGER_MILLISECONDS = navigator.hardwareConcurrency > 4 ? 0 : 2000;

/** It starts while the library is being compiled. */
const glances = new Lane();
glances.warmUp().catch(() => {});

function requestFor({ level, phase, forbid, fetch, enemies }: Puzzle, more: Partial<Solve>): Request {
  const subject = phase?.number ?? level.text;
  return { kind: "solve", subject, forbid, fetch, enemies, seconds: USUAL_SECONDS, isGlance: false, ...more };
}

export function glanceAt(puzzle: Puzzle): Request {
  return requestFor(puzzle, { seconds: GLANCE_SECONDS, isGlance: true, fetch: false });
}

export function startSolver(puzzles: PuzzleHistory, stage: Stage): void {
  const task = new Task("solve-task");
  let shown: Routing | undefined;
  let lingersUntil = 0;
  /** The time of the movie that is on offer. */
  let fastest: number | undefined;
  let [seconds, effort, rest] = [USUAL_SECONDS, USUAL_EFFORT, 0];

  const show = (routing: Routing): void => {
    shown = routing;
    showRoute(routing);
  };
  const offer = (routing: Routing): void => {
    const isBetter = !routing.isUnsettled || (routing.frames ?? Infinity) < (shown?.frames ?? Infinity);
    if (!shown || (shown.isUnsettled && isBetter)) show(routing);
  };

  const glance = async (): Promise<void> => {
    const puzzle = puzzles.now;
    // Where the route sets out after a fetch, only play can tell.
    if (glances.isBusy || puzzle.fetch) return;
    glances.onNews = (news) => news.kind === "routed" && puzzle === puzzles.now && offer(news.routing);
    // The whole job meets the same error, and shows it.
    await glances.call("work", glanceAt(puzzle), shelf(puzzle.phase?.rom)).catch(() => {});
    if (puzzle !== puzzles.now) void glance();
  };

  const solve = async (more: Partial<Solve>): Promise<void> => {
    const puzzle = puzzles.now;
    let isRouted = more.steps !== undefined || more.effort !== undefined;
    let drafts: NamedFile[] | undefined;
    const onNews = (news: News): void => {
      if (news.kind === "drafted") {
        drafts = news.movies;
        if (fastest === undefined) void stage.race(drafts, puzzle);
      } else if (news.kind === "routed" && more.steps === undefined) {
        const isFinal = news.routing.level !== undefined;
        isRouted ||= isFinal;
        // Tightening counts its own search in nodes, and may prove less than is shown.
        (isFinal && (more.effort === undefined || puzzle.fetch) ? show : offer)(news.routing);
      }
    };
    // As after Ctrl-C, the best route so far is still played.
    const onStop = (): void => {
      if (!isRouted && shown?.steps) void solve({ steps: shown.steps });
    };
    // A longer search need not end with a faster movie.
    const replaces = ({ frames }: Outcome): boolean => {
      if (fastest !== undefined && (frames ?? Infinity) >= fastest) return false;
      if (fastest !== undefined && drafts) void stage.race(drafts, puzzle);
      fastest = frames;
      return true;
    };
    longer.hidden = tighten.hidden = true;
    const outcome = await task.run({
      request: requestFor(puzzle, more),
      rom: puzzle.phase?.rom,
      onNews,
      replaces,
      onStop,
    });
    if (puzzle !== puzzles.now || task.isBusy) return;
    if (!shown) showNoRoute();
    if (!drafts) stage.giveUpWaiting();
    longer.hidden = !shown?.isUnsettled && (outcome !== undefined || fastest !== undefined);
    longer.textContent = shown?.isUnsettled ? `Search for ${seconds * GROWTH} s` : "Start again";
    tighten.hidden = shown?.frames === undefined;
    tighten.textContent = effort === USUAL_EFFORT ? "Tighten the movie" : `Tighten further, with effort ${effort}`;
  };

  const longer = onClick("search-longer", () => {
    if (shown?.isUnsettled) seconds *= GROWTH;
    void solve({ seconds });
  });
  const tighten = onClick("tighten", () => {
    effort *= GROWTH;
    void solve({ effort: effort / GROWTH });
  });

  puzzles.follow(() => {
    [shown, fastest, seconds, effort] = [undefined, undefined, USUAL_SECONDS, USUAL_EFFORT];
    longer.hidden = tighten.hidden = true;
    if (task.isBusy) lingersUntil = performance.now() + LINGER_MILLISECONDS;
    task.clear();
    stage.wait();
    showUnrouted(puzzles.now.level);
    // The stroke is painted before its search takes a processor.
    const [puzzle, glanced] = [puzzles.now, rest === 0 ? glance() : afterPaint().then(glance)];
    clearTimeout(rest);
    // The page's first puzzle need not rest, but its route comes first.
    const afterRest = async (): Promise<void> => {
      await glanced;
      if (puzzle === puzzles.now) await solve({});
    };
    rest = setTimeout(afterRest, rest === 0 ? 0 : Math.max(REST_MILLISECONDS, lingersUntil - performance.now()));
  });
}
