//! Runs the commands and loads the config examples of the README, `docs/` and `--help`.
//!
//! Each page runs from top to bottom in a scratch folder of its own.
//! - In an `sh` block, a line that starts with `enfilade` or `parallel` is run, and must exit 0 or as its `# exits N` says. Long
//!   commands are cut short, and one that opens the window must get as far as finding no display.
//! - A `toml` block starts with a comment. `# PATH` makes it a file, which is then checked as config or tested as a scenario.
//!   `# part of FILE` lays its keys over that built-in file.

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
}

impl Reader {
    fn new(page: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let files = ["config", "scenarios", "tests"]
            .into_iter()
            .flat_map(|name| WalkDir::new(root(name)))
            .flatten();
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
        let status = comment
            .split_once("exits ")
            .map_or(0, |(_, status)| status[..1].parse().unwrap());
        let mut words: Vec<&str> = command.split_whitespace().collect();
        if !matches!(words.first(), Some(&("enfilade" | "parallel"))) {
            return;
        }
        let start = words.iter().position(|&word| word == "enfilade").unwrap() + 1;
        match words
            .get(start)
            .copied()
            .filter(|word| !word.starts_with("--config"))
        {
            Some("balance" | "compare" | "tune") if !words.contains(&"--merge") => {
                // So few matches settle nothing, so only bad input fails these.
                with_flags(&mut words, start, &[["--seeds", "2"], ["--seconds", "25"]]);
                self.run(&words.join(" "), &[0, 1], "");
            }
            Some("simulate")
                if !words
                    .iter()
                    .any(|word| ["--seconds", "--scenario", "--resume"].contains(word)) =>
            {
                with_flags(&mut words, start, &[["--seconds", "25"]]);
                self.run(&words.join(" "), &[status], "");
            }
            Some("compare") => self.run(command, &[0, 1], ""),
            None | Some("play") if cfg!(feature = "game") => {
                words.retain(|&word| word != "--offscreen");
                let flag = words.iter().position(|&word| word == "--baseline");
                flag.into_iter()
                    .for_each(|flag| drop(words.drain(flag..flag + 2)));
                self.run(&words.join(" "), &[2], "there is no display");
            }
            None | Some("play") => {}
            _ => self.run(command, &[status], ""),
        }
    }

    fn run(&mut self, line: &str, statuses: &[i32], complaint: &str) {
        let mut bash = shell(self.folder.path(), line);
        let output = bash
            .env("ENFILADE_DATA", "data")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        // A match that is cut short may end before the turret that is being tuned has fought.
        let is_too_short = said.contains("has no value in these matches");
        let as_told = output
            .status
            .code()
            .is_some_and(|status| statuses.contains(&status))
            && said.contains(complaint);
        assert!(
            as_told || is_too_short,
            "{}: `{line}` ended with {}:\n{said}",
            self.page,
            output.status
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
            Some(config) => self.run(
                &format!("enfilade check --strict --config ./{config}"),
                &[0],
                "",
            ),
            None => self.run(&format!("enfilade test {path}"), &[0], ""),
        }
    }
}

/// Puts flags after the word at `start`, in place of any with the same names.
fn with_flags<'a>(words: &mut Vec<&'a str>, start: usize, flags: &[[&'a str; 2]]) {
    for flag in flags {
        let place = words.iter().position(|&word| word == flag[0]);
        words.splice(
            place.map_or(start + 1..start + 1, |place| place..place + 2),
            *flag,
        );
    }
}

#[test]
fn every_command_and_example_in_the_manual_works() {
    let pages = WalkDir::new(root(""))
        .max_depth(1)
        .into_iter()
        .chain(WalkDir::new(root("docs")))
        .map(Result::unwrap);
    let mut commands = 0;
    for page in pages.filter(|page| page.path().extension().is_some_and(|ending| ending == "md")) {
        let mut reader = Reader::new(&page.file_name().to_string_lossy());
        reader.read(&fs::read_to_string(page.path()).unwrap());
        commands += reader.commands;
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn every_command_has_an_example_in_its_help_that_works() {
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
    let mut reader = Reader::new("--help");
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
        examples.lines().for_each(|line| reader.line(line.trim()));
    }
    assert!(reader.commands >= 9);
}
