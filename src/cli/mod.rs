//! The commands and their output: one file for each.

mod balance;
mod batch;
mod check;
mod compare;
mod init;
mod inputs;
mod junit;
mod output;
#[cfg(feature = "game")]
mod play;
mod replay;
mod simulate;
mod summary;
mod test;
mod trace;
mod tune;

use std::process::ExitCode;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use inputs::{ConfigArgs, MatchArgs};
use output::{Verdict, note, print};

use crate::config::Problems;

/// A 3D tower-defense game in which turrets shoot through portals. With no command, it opens at its
/// menu.
#[derive(Parser)]
#[command(
    name = "enfilade",
    version,
    after_help = "Exit status: 0 fine, 1 an expectation or a verification failed, 2 bad input."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: ConfigArgs,
}

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "game")]
    Play(Box<play::Args>),
    Simulate(simulate::Args),
    Test(test::Args),
    Replay(replay::Args),
    Init(init::Args),
    Check(check::Args),
    Balance(balance::Args),
    Compare(compare::Args),
    Tune(tune::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  enfilade completions bash")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// The config flags may stand on either side of a command's name. As global flags, those before it
/// would be dropped.
fn interface() -> clap::Command {
    Cli::command().mut_subcommands(ConfigArgs::augment_args)
}

fn parse(matches: &ArgMatches) -> Result<Cli, Problems> {
    let mut cli = Cli::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    if let Some((_, later)) = matches.subcommand() {
        cli.config = cli.config.followed_by(
            ConfigArgs::from_arg_matches(later).unwrap_or_else(|error| error.exit()),
        )?;
    }
    Ok(cli)
}

pub fn main() -> ExitCode {
    match parse(&interface().get_matches()).and_then(run) {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(problems) => {
            note(problems);
            ExitCode::from(2)
        }
    }
}

fn run(Cli { command, config }: Cli) -> Result<Verdict, Problems> {
    match command {
        #[cfg(feature = "game")]
        Some(Command::Play(args)) => args.run(&config),
        Some(Command::Simulate(args)) => args.run(&config),
        Some(Command::Test(args)) => args.run(&config),
        Some(Command::Replay(args)) => args.run(&config),
        Some(Command::Init(args)) => args.run(&config),
        Some(Command::Check(args)) => args.run(&config),
        Some(Command::Balance(args)) => args.run(&config),
        Some(Command::Compare(args)) => args.run(&config),
        Some(Command::Tune(args)) => args.run(&config),
        Some(Command::Completions { shell }) => {
            config.refuse("a completion script is the same for every config")?;
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut interface(), "enfilade", &mut script);
            print(String::from_utf8_lossy(&script).trim_end())?;
            Ok(Verdict::Fine)
        }
        #[cfg(feature = "game")]
        None => play::menu(&config),
        #[cfg(not(feature = "game"))]
        None => Err(crate::config::Problem::new(
            "this build has no window: try `enfilade simulate --help`",
        )
        .into()),
    }
}
