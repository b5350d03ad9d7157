//! What a run has done so far, in a file from which the same command goes on.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::record::Record;
use crate::console::Timing;
use crate::host::files::{Files, Limit, shown};
use crate::host::text::{self, Fault};
use crate::job::{Error, Result};
use crate::movie::Buttons;

/// Rises when the file changes its meaning. Version 1 has one movie, with the hardware's timing.
const FORMAT_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    #[serde(rename = "wreck_checkpoint")]
    version: u32,
    /// The least seconds that a phase of `current` was given.
    effort: f64,
    /// The phases of the pass that is under way, or was the last.
    pub current: Vec<Record>,
    /// Those of an earlier pass, for as long as that is the better one.
    pub earlier: Vec<Record>,
    /// That of both passes.
    #[serde(default)]
    pub timing: Timing,
    /// The phases with the other timing, if the same buttons do not serve.
    #[serde(default)]
    pub other: Vec<Record>,
    /// The passes that have gone back into the finished run. Each searches with another seed.
    #[serde(default)]
    pub improvements: u64,
}

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "wreck_checkpoint")]
    version: u32,
}

/// The less, the better: the fewer phases are left out, and the fewer frames it takes.
pub fn cost(records: &[Record]) -> (usize, usize) {
    (usize::from(u8::MAX).saturating_sub(records.len()), records.iter().map(|record| record.inputs().count()).sum())
}

impl Checkpoint {
    /// Reads the file if there is one.
    ///
    /// The buttons follow an opening of `idle_frames`, which version 1 counts among them.
    pub fn open(files: &Files, path: Option<&Path>, effort: f64, idle_frames: usize) -> Result<Self> {
        let bytes = path.map(|path| files.read_back(path, Limit::CHECKPOINT)).transpose()?.flatten();
        let Some((path, bytes)) = path.zip(bytes) else {
            return Ok(Self {
                version: FORMAT_VERSION,
                effort,
                current: Vec::new(),
                earlier: Vec::new(),
                timing: Timing::default(),
                other: Vec::new(),
                improvements: 0,
            });
        };
        let mut checkpoint = Self::parse(&text::decode(&bytes)).map_err(Error::about(shown(path)))?;
        if std::mem::replace(&mut checkpoint.version, FORMAT_VERSION) == 1 {
            for first in checkpoint.current.first_mut().into_iter().chain(checkpoint.earlier.first_mut()) {
                let idle =
                    first.lead_in.0.iter().take(idle_frames).take_while(|&&buttons| buttons == Buttons::NONE).count();
                first.lead_in.0.drain(..idle);
            }
        }
        Ok(checkpoint)
    }

    fn parse(text: &str) -> Result<Self, Fault> {
        let damaged = |cause| {
            Fault::new(format!("the checkpoint is damaged: {cause}"))
                .hint("delete it to start again, or choose another --out")
        };
        match serde_json::from_str::<Header>(text).map_err(damaged)?.version {
            1..=FORMAT_VERSION => serde_json::from_str(text).map_err(damaged),
            other => Err(Fault::new(format!("version {other} of a checkpoint is unknown here"))
                .hint("a newer wreck may have written it; choose another --out")),
        }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("it holds only plain data")
    }

    /// A higher `effort` than it was made with begins a new pass.
    pub fn raise_effort(&mut self, effort: f64) {
        if effort > self.effort {
            self.back_up_to(0);
            self.effort = effort;
        }
    }

    pub fn lower_effort(&mut self, effort: f64) {
        self.effort = self.effort.min(effort);
    }

    pub fn add(&mut self, record: Record) {
        self.current.push(record);
        if self.is_current_best() {
            self.earlier.clear();
        }
    }

    /// Keeps only so many phases of the pass, but loses nothing.
    pub fn back_up_to(&mut self, phases: usize) {
        self.earlier = self.best().to_vec();
        self.current.truncate(phases);
    }

    /// Goes back into the best pass, to so many of its phases.
    pub fn reopen_at(&mut self, phases: usize) {
        self.current = self.best().to_vec();
        self.back_up_to(phases);
        self.improvements += 1;
    }

    /// What an earlier pass made of the phase that comes next.
    pub fn earlier_at_next(&self) -> Option<&Record> {
        self.earlier.get(self.current.len())
    }

    pub fn is_current_best(&self) -> bool {
        cost(&self.current) <= cost(&self.earlier)
    }

    /// The pass that gets furthest, and soonest.
    pub fn best(&self) -> &[Record] {
        if self.is_current_best() { &self.current } else { &self.earlier }
    }
}
