//! The jobs that the page gives to its workers.

use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Result;
use crate::cartridge::{self, Phases};
use crate::coach::{self, Compare};
use crate::files::Shelf;
use crate::outcome::Outcome;
use crate::solve::{self, Solve};

#[derive(Deserialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Request {
    Solve(Solve),
    Doctor,
    Cores,
    #[serde(rename_all = "camelCase")]
    Run {
        phases: Phases,
        /// Only make the files of the phases that the checkpoint has.
        is_stopped: bool,
    },
    Book {
        phases: Phases,
    },
    Compare(Compare),
}

/// Does a job to its end, and posts its news meanwhile. It is for a worker, and is stopped by ending that.
#[wasm_bindgen]
pub fn work(request: Ts<Request>, shelf: Ts<Shelf>) -> Result<Ts<Outcome>> {
    let shelf = &shelf.to_rust()?;
    let outcome = match request.to_rust()? {
        Request::Solve(request) => solve::solve(shelf, &request),
        Request::Doctor => cartridge::doctor(shelf),
        Request::Cores => cartridge::cores(shelf),
        Request::Run { phases, is_stopped } => cartridge::run(shelf, &phases, is_stopped),
        Request::Book { phases } => cartridge::book(shelf, &phases),
        Request::Compare(request) => coach::compare(shelf, &request),
    };
    Ok(outcome?.into_ts()?)
}
