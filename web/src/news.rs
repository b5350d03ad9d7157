//! What a worker tells the page while a job is under way.

use std::sync::Mutex;

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use wreck::job::Event;
use wreck::{Level, Progress};

use crate::files::NamedFile;
use crate::solve::Routing;

/// The page hears of so many steps of an activity, and not of each frame.
const STEPS: f64 = 200.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: JsValue);
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum News {
    Began {
        activity: String,
    },
    Advanced {
        share: f64,
    },
    Doing {
        text: String,
    },
    Note {
        text: String,
    },
    Warning {
        text: String,
    },
    Stored {
        file: NamedFile,
    },
    /// The ROM is read and calibrated.
    Loaded {
        cartridge: String,
    },
    Routed {
        routing: Box<Routing>,
    },
    /// BK2 files to race, each under its runner's name.
    Drafted {
        movies: Vec<NamedFile>,
    },
}

impl News {
    pub fn tell(&self) {
        post_message(self.into_ts().expect("it holds only plain data").js_value());
    }
}

/// With a `level`, each better route through it is drawn.
pub fn observer(level: Option<Level>) -> impl Fn(Event<'_>) + Send + Sync {
    let told = Mutex::new((0.0, Progress::default()));
    move |event| {
        let (step, search) = &mut *told.lock().expect("a panic ends the worker");
        let news = match (event, &level) {
            (Event::Began(activity), _) => News::Began { activity: activity.to_string() },
            (Event::Advanced(share), _) if (share * STEPS - *step).abs() >= 1.0 => {
                *step = share * STEPS;
                News::Advanced { share }
            }
            (Event::Doing(text), _) => News::Doing { text: text.into() },
            (Event::Searched(progress), _) => {
                *search = progress;
                News::Doing { text: progress.to_string() }
            }
            (Event::Routed(route), Some(level)) => {
                News::Routed { routing: Routing::so_far(level, route, search).into() }
            }
            (Event::Played(progress), _) => News::Doing { text: progress.to_string() },
            (Event::Drafted(movies), _) => {
                News::Drafted { movies: movies.iter().map(|(name, bk2)| NamedFile::new(name, &bk2[..])).collect() }
            }
            (Event::Note(text), _) => News::Note { text: text.into() },
            (Event::Warning(text), _) => News::Warning { text: text.into() },
            (Event::Stored { path, contents }, _) => News::Stored { file: NamedFile::new(path, contents) },
            _ => return,
        };
        news.tell();
    }
}
