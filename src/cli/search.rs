//! The route search's options on the command line.

use std::time::Duration;

use super::arguments::{ThreadsArg, choice, megabytes_as_bytes, parse_seconds};
use crate::{Method, SolveOptions, Technique};

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
pub struct SearchArgs {
    /// Stop searching after this long, with the best route so far
    #[arg(long, value_name = "SECONDS", default_value = "10", allow_negative_numbers = true, value_parser = parse_seconds)]
    time_limit: Duration,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Memory for the search; at the limit it goes on more slowly
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(16..), hide_short_help = true)]
    memory_limit: u32,
    /// How to search
    #[arg(long, value_parser = choice::<Method>(), default_value = "anytime", hide_short_help = true)]
    method: Method,
    /// Switch techniques off, to measure them
    #[arg(long, value_parser = choice::<Technique>(), value_name = "TECHNIQUE", value_delimiter = ',', hide_short_help = true)]
    without: Vec<Technique>,
}

impl SearchArgs {
    pub fn options(&self) -> SolveOptions {
        SolveOptions {
            time_limit: self.time_limit,
            threads: self.threads.count(),
            memory_limit: megabytes_as_bytes(self.memory_limit),
            method: self.method,
            without: self.without.clone(),
            ..SolveOptions::default()
        }
    }
}
