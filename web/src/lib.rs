//! The library as the page calls it. This only turns requests into jobs, and their results into what the page shows.
//!
//! The page's TypeScript types are generated from the ones here.

#![expect(clippy::needless_pass_by_value, reason = "what comes from JavaScript is owned")]

mod cartridge;
mod catalogue;
mod coach;
mod editor;
mod files;
mod news;
mod outcome;
mod request;
mod screen;
mod solve;

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

type Result<T, E = JsError> = std::result::Result<T, E>;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

/// A panic would otherwise be a trap with no message.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}
