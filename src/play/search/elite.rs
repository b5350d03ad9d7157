//! The fastest run so far, carried along in a pass so that its gains are kept and others' are added to them.

use rustc_hash::FxHashMap;

use super::context::Context;
use super::line::{End, Line, Niches};
use crate::movie::Buttons;

/// A saving that an enemy has spoilt is not tried again for this long.
const RETRY_FRAMES: u32 = 128;

pub struct Elite {
    line: Line,
    /// The buttons for each reading of the clock, and how many of them `line` has behind it.
    script: Vec<Buttons>,
    played: usize,
    /// How far into the script the player last had each pose.
    poses: FxHashMap<u64, usize>,
    /// The line that joins the script furthest ahead, and where.
    shortcut: Option<(Line, usize)>,
    /// The reading of the clock at which each lead over the script last failed.
    spoilt: FxHashMap<usize, u32>,
}

impl Elite {
    /// `inputs` count from where the console's log begins.
    pub fn new(start: &Line, inputs: &[Buttons], context: &Context) -> Self {
        let (mut line, mut script, mut poses) = (start.clone(), Vec::new(), FxHashMap::default());
        while let Some(&buttons) = inputs.get(line.console.frames()) {
            script.push(buttons);
            if line.tick(buttons, context).is_err() {
                break;
            }
            poses.insert(line.pose(), script.len());
        }
        Self { line: start.clone(), script, played: 0, poses, shortcut: None, spoilt: FxHashMap::default() }
    }

    fn time_by(&self, line: &Line, played: usize) -> usize {
        line.console.clock() as usize + self.script.len() - played
    }

    /// Notes a line that is where the script gets to only later.
    pub fn compare(&mut self, [_, _, pose, ..]: &Niches, line: &Line) {
        let Some(&played) = self.poses.get(pose) else { return };
        let (best, best_played) = self.shortcut.as_ref().map_or((&self.line, self.played), |(line, at)| (line, *at));
        let time = self.time_by(line, played);
        let is_spoilt = self.spoilt.get(&time).is_some_and(|clock| line.console.clock() < clock + RETRY_FRAMES);
        if time < self.time_by(best, best_played) && !is_spoilt {
            self.shortcut = Some((line.clone(), played));
        }
    }

    /// Plays the script on from the best shortcut. If that clears the phase, it takes the shortcut and returns that run.
    pub fn try_shortcut(&mut self, context: &Context) -> Option<Line> {
        let (line, played) = self.shortcut.take()?;
        let mut trial = line.clone();
        if let Some(End::Reached(run)) =
            self.script[played..].iter().find_map(|&buttons| trial.tick(buttons, context).err())
        {
            (self.line, self.played) = (line, played);
            return Some(*run);
        }
        self.spoilt.insert(self.time_by(&line, played), line.console.clock());
        None
    }

    /// The line at this reading of the clock, unless it has ended.
    pub fn at(&mut self, clock: u32, context: &Context) -> Option<Line> {
        while self.line.console.clock() < clock {
            self.line = self.line.ticked(*self.script.get(self.played)?, context).ok()?;
            self.played += 1;
        }
        Some(self.line.clone())
    }
}
