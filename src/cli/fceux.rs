//! The options for FCEUX where it confirms a movie that is made.

use super::arguments::offset_parser;

#[derive(clap::Args)]
pub struct FceuxArgs {
    /// Confirm in FCEUX, which must be installed [default: if it is, for a run or with --rom]
    #[arg(long, hide_short_help = true)]
    fceux: bool,
    /// Never run FCEUX
    #[arg(long, conflicts_with = "fceux", hide_short_help = true)]
    no_fceux: bool,
    /// The frames by which FCEUX runs behind at power-on; FM2 movies are shifted by it [default: measured, else modelled]
    #[arg(long, value_name = "FRAMES", allow_negative_numbers = true, value_parser = offset_parser(), hide_short_help = true)]
    pub offset: Option<i8>,
}

impl FceuxArgs {
    /// None if the user has not said.
    pub fn is_wanted(&self) -> Option<bool> {
        (self.fceux || self.no_fceux).then_some(self.fceux)
    }
}
