//! `wreck completions` and `wreck man`

use std::path::PathBuf;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::terminal::say;
use super::{Answer, Cli};
use crate::host::files;
use crate::job::Job;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck completions bash > ~/.local/share/bash-completion/completions/wreck
  wreck completions fish > ~/.config/fish/completions/wreck.fish")]
pub struct CompletionsArgs {
    /// The shell to complete for
    shell: Shell,
}

/// Print the man page, or write one for every subcommand
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wreck man | man -l -
  wreck man --out ~/.local/share/man/man1")]
pub struct ManArgs {
    /// Write wreck.1, wreck-solve.1 and the rest into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn completions(args: &CompletionsArgs) -> anyhow::Result<Answer> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "wreck", &mut script);
    say(String::from_utf8(script)?.trim_end())?;
    Ok(Answer::Yes)
}

pub fn man(job: &Job, args: &ManArgs) -> anyhow::Result<Answer> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let mut commands = vec![root];
    while let Some(command) = commands.pop() {
        let man = Man::new(command.clone());
        let mut page = Vec::new();
        man.render(&mut page)?;
        let Some(folder) = &args.out else {
            say(String::from_utf8(page)?.trim_end())?;
            break;
        };
        let path = folder.join(man.get_filename());
        job.write(&path, page)?;
        say(files::shown(&path))?;
        commands.extend(command.get_subcommands().cloned());
    }
    Ok(Answer::Yes)
}
