//! The command line: a file a subcommand, arguments in, text or JSON out. Only this module prints.

mod arguments;
mod book;
mod cartridge;
mod check;
mod compare;
mod cores;
mod cover;
mod doctor;
mod draw;
mod fceux;
mod import;
mod levels;
mod live;
mod manual;
mod phrases;
mod replay;
mod replayed;
mod run;
mod search;
mod solve;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

/// Route optimizer for the NES game Wrecking Crew
///
/// Finds the fastest route through a level, proves it, and writes an input movie whose time an emulator confirmed.
#[derive(Parser)]
#[command(
    name = "wreck",
    version,
    max_term_width = 110,
    after_help = "Examples:
  wreck solve level01.ron                     the fastest route, played on the practice cartridge
  wreck solve level01.ron --rules full --report
  wreck solve --rom game.nes --phase 12       a movie for your own cartridge dump
  wreck run                                   one movie through all the built-in levels
  wreck run --rom game.nes                    the whole game
  wreck book --rom game.nes --phases 1-12     a page to learn the routes from
  wreck compare my-run.fm2 --rom game.nes     where did my run lose time?
  wreck replay wreck-out/level01-best.fm2

Exit status: 0 success, 1 a negative answer (no route, not cleared), 2 bad input."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(solve::Args),
    Run(run::Args),
    Book(book::Args),
    Check(check::Args),
    Replay(replay::Args),
    Compare(compare::Args),
    Import(import::Args),
    Doctor(doctor::Args),
    Cartridge(cartridge::Args),
    Cover(cover::Args),
    Draw(draw::Args),
    Levels(levels::Args),
    Completions(manual::CompletionsArgs),
    Man(manual::ManArgs),
}

/// What a subcommand found. Bad input is an error instead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Runs the program on this process's arguments.
#[must_use]
pub fn main() -> ExitCode {
    let (command, job) = (Cli::parse().command, &live::job());
    let answer = match &command {
        Command::Solve(args) => solve::run(job, args),
        Command::Run(args) => run::run(job, args),
        Command::Book(args) => book::run(job, args),
        Command::Check(args) => check::run(job, args),
        Command::Replay(args) => replay::run(job, args),
        Command::Compare(args) => compare::run(job, args),
        Command::Import(args) => import::run(job, args),
        Command::Doctor(args) => doctor::run(job, args),
        Command::Cartridge(args) => cartridge::run(job, args),
        Command::Cover(args) => cover::run(job, args),
        Command::Draw(args) => draw::run(job, args),
        Command::Levels(args) => levels::run(args),
        Command::Completions(args) => manual::completions(args),
        Command::Man(args) => manual::man(job, args),
    };
    match answer {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(1),
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
