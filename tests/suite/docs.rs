//! Runs the commands and loads the config examples of the README, `docs/` and `--help`.
//!
//! Each page runs from top to bottom in a scratch folder of its own.
//! - In an `sh` block, each `enfilade` command is run, and must exit 0 or as its `# exits N` says.
//!   Batches are cut short, except in the ignored test. A build with the window runs `play` on an X
//!   server of its own, for a few small frames. Any other line is `cargo` or a script that exists.
//! - A `toml` block starts with a comment. `# PATH` makes it a file, which is then checked as
//!   config or tested as a scenario. `# part of FILE` lays its keys over that built-in file.

use std::{fs, process::Command, sync::Arc};

use assert_cmd::cargo::cargo_bin;
use enfilade::config::{Folder, GAME_FILE, Key, Override, Source, Sources};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::kit::{root, shell, write};

struct Reader {
    folder: TempDir,
    page: String,
    commands: usize,
    /// Whether batches play all the matches that they ask for.
    in_full: bool,
}

impl Reader {
    fn new(page: &str, in_full: bool) -> Self {
        let folder = TempDir::new().unwrap();
        let files = ["config", "scenarios", "tests"]
            .into_iter()
            .flat_map(|name| WalkDir::new(root(name)))
            .map(Result::unwrap);
        for file in files.filter(|file| file.file_type().is_file()) {
            write(
                folder.path(),
                file.path()
                    .strip_prefix(root(""))
                    .unwrap()
                    .to_str()
                    .unwrap(),
                fs::read(file.path()).unwrap(),
            );
        }
        Self {
            folder,
            page: page.into(),
            commands: 0,
            in_full,
        }
    }

    fn read(&mut self, markdown: &str) {
        for block in markdown.split("```").skip(1).step_by(2) {
            let (language, body) = block.split_once('\n').unwrap();
            match language {
                "sh" => body
                    .replace("\\\n", " ")
                    .lines()
                    .for_each(|line| self.line(line.trim())),
                "toml" => self.example(body.trim_start()),
                "text" | "json" | "yaml" | "rust" | "xml" => {}
                other => panic!(
                    "{}: a block in `{other}` is not checked; use sh, toml or text",
                    self.page
                ),
            }
        }
    }

    fn line(&mut self, line: &str) {
        let (command, comment) = line.split_once(" #").unwrap_or((line, ""));
        let mut status = comment
            .split_once("exits ")
            .map_or(0, |(_, status)| status[..1].parse().unwrap());
        let mut words: Vec<&str> = command.split_whitespace().collect();
        let Some(program) = words.iter().position(|&word| word == "enfilade") else {
            let is_known = |&first: &&str| ["cargo", "#"].contains(&first) || root(first).is_file();
            assert!(
                words.first().is_none_or(is_known),
                "{}: `{line}` cannot be checked",
                self.page
            );
            return;
        };
        // The config flags, each with its value, may come before the command's name.
        let mut name = program + 1;
        while matches!(words.get(name), Some(&("--config" | "--set"))) {
            name += 2;
        }
        let has = |flags: &[&str]| command.split_whitespace().any(|word| flags.contains(&word));
        match words.get(name).copied() {
            None | Some("play") => return self.window(words, name),
            _ if self.in_full => {}
            Some("simulate") if !has(&["--seconds", "--scenario", "--resume"]) => {
                set_flag(&mut words, name, "--seconds", "25");
            }
            Some(batch @ ("balance" | "compare" | "tune")) => {
                if !has(&["--merge"]) {
                    set_flag(&mut words, name, "--seeds", "2");
                    // A turret has no worth to tune until it has fought.
                    let seconds = if batch == "tune" { "90" } else { "25" };
                    set_flag(&mut words, name, "--seconds", seconds);
                }
                // So few matches settle nothing, so each bound is one that any result meets.
                for (bound, widest) in [("--max-win-shift", "100"), ("--max-change", "1e9")] {
                    if has(&[bound]) {
                        set_flag(&mut words, name, bound, widest);
                    }
                }
                if batch == "tune" {
                    set_flag(&mut words, name, "--tolerance", "1e9");
                }
                if status == 1 {
                    status = 0;
                }
            }
            _ => {}
        }
        self.run(&words.join(" "), status);
    }

    #[cfg(feature = "game")]
    fn window(&mut self, mut words: Vec<&str>, name: usize) {
        let desktop = crate::window_harness::Desktop::start();
        if name == words.len() {
            return drop(desktop.open(&words[1..]));
        }
        set_flag(&mut words, name, "--size", "320x180");
        set_flag(&mut words, name, "--quality", "low");
        if !words.contains(&"--screenshot") {
            set_flag(&mut words, name, "--frames", "2");
        }
        let game = desktop.enfilade();
        let display = game.get_envs().find(|(name, _)| *name == "DISPLAY");
        let display = display.and_then(|(_, value)| value).unwrap().display();
        self.run(&format!("DISPLAY={display} {}", words.join(" ")), 0);
    }

    /// A build with no window has no such command.
    #[cfg(not(feature = "game"))]
    fn window(&mut self, _: Vec<&str>, _: usize) {}

    fn run(&mut self, line: &str, status: i32) {
        let mut bash = shell(self.folder.path(), &format!("set -o pipefail; {line}"));
        let output = bash
            .env("ENFILADE_DATA", "data")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{}: `{line}`\n{said}",
            self.page
        );
        self.commands += 1;
    }

    fn example(&mut self, text: &str) {
        let path = text
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .filter(|path| path.ends_with(".toml"));
        let path = path.unwrap_or_else(|| {
            panic!(
                "{}: this example does not start with `# PATH.toml`:\n{text}",
                self.page
            )
        });
        if let Some(file) = path.strip_prefix("part of ") {
            let origin = Arc::new(Source {
                name: self.page.clone(),
                text: text.into(),
            });
            let prefix = Key::parse(
                &file
                    .replace(GAME_FILE, "")
                    .replace(".toml", "")
                    .replace('/', "."),
            );
            let mut overrides =
                Override::from_table(&text.parse().unwrap(), &origin, &Key::default());
            overrides
                .iter_mut()
                .for_each(|set| set.key.0.splice(0..0, prefix.0.clone()).for_each(drop));
            return drop(
                Sources::built_in()
                    .with(overrides)
                    .load()
                    .unwrap_or_else(|problems| panic!("{problems}")),
            );
        }
        write(self.folder.path(), path, text);
        let in_folder = Folder::ALL
            .iter()
            .find_map(|folder| Some(path.rsplit_once(&format!("/{}/", folder.name()))?.0));
        match in_folder.or(path.strip_suffix(GAME_FILE)) {
            Some(config) => self.run(&format!("enfilade check --strict --config ./{config}"), 0),
            None => self.run(&format!("enfilade test {path}"), 0),
        }
    }
}

/// Puts a flag after the command's name, which is at `name`, or in place of the same flag.
fn set_flag<'a>(words: &mut Vec<&'a str>, name: usize, flag: &'a str, value: &'a str) {
    let index = words.iter().position(|&word| word == flag);
    let replaced = index.map_or(name + 1..name + 1, |index| index..index + 2);
    words.splice(replaced, [flag, value]);
}

#[test]
fn every_command_and_example_in_the_manual_works() {
    read_manual(false);
}

#[test]
fn every_command_has_an_example_in_its_help_that_works() {
    read_help(false);
}

#[test]
#[ignore = "plays thousands of matches"]
fn every_batch_in_the_manual_and_the_help_ends_as_it_says() {
    read_manual(true);
    read_help(true);
}

#[test]
fn a_command_that_does_not_end_as_the_page_says_is_caught() {
    for line in [
        "enfilade check # exits 1",
        "enfilade --set hero.speed=3 simulate nowhere",
        "enfilade simulate nowhere | cat",
        "enfilade tune --level outpost --bot idle --vary hero.speed=1..9 --target turrets.rail.worth=1",
        "scripts/gone",
    ] {
        let read = std::panic::catch_unwind(|| Reader::new("page", false).line(line));
        assert!(read.is_err(), "{line}");
    }
}

fn read_manual(in_full: bool) {
    let pages = WalkDir::new(root(""))
        .max_depth(1)
        .into_iter()
        .chain(WalkDir::new(root("docs")))
        .map(Result::unwrap);
    let mut commands = 0;
    for page in pages.filter(|page| page.path().extension().is_some_and(|ending| ending == "md")) {
        let mut reader = Reader::new(&page.file_name().to_string_lossy(), in_full);
        reader.read(&fs::read_to_string(page.path()).unwrap());
        commands += reader.commands;
    }
    assert!(commands > 20, "only {commands} commands were found");
}

fn read_help(in_full: bool) {
    let help = |words: &[&str]| {
        String::from_utf8(
            Command::new(cargo_bin!())
                .arg("help")
                .args(words)
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    };
    let overview = help(&[]);
    let mut reader = Reader::new("--help", in_full);
    let listed = overview
        .split_once("Commands:\n")
        .unwrap()
        .1
        .lines()
        .map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|&command| command != "help") {
        let text = help(&[command]);
        let (_, examples) = text
            .rsplit_once("Example")
            .unwrap_or_else(|| panic!("`{command} --help` has no example"));
        examples
            .lines()
            .skip(1)
            .for_each(|line| reader.line(line.trim()));
    }
    assert!(reader.commands >= 9);
}
