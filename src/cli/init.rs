use std::{collections::BTreeMap, path::PathBuf};

use super::{ConfigArgs, Verdict, output::command_line, print};
use crate::config::{Problem, Problems, Sources, disk::NewFiles, editor, scan::Scan, spelling};

/// Write the built-in config into a folder to start from, with schemas for editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  enfilade init my-config")]
pub struct Args {
    /// The folder. Files that are already there are left as they are
    #[arg(value_name = "DIR")]
    target: PathBuf,
}

impl Args {
    pub fn run(self, config: &ConfigArgs) -> Result<Verdict, Problems> {
        config.refuse("`init` writes the built-in config, whose files you can then edit")?;
        let mut files = BTreeMap::new();
        for (file, source) in Sources::built_in().files {
            let (name, schema) = editor::schema_for(&file);
            let up = if file.contains('/') { ".." } else { "." };
            files.insert(
                file,
                format!("#:schema {up}/schemas/{name}.json\n\n{}", source.text),
            );
            files.insert(format!("schemas/{name}.json"), format!("{schema:#}\n"));
        }
        // A file that is there under another spelling, such as `Sentry.toml`, counts as there.
        let present = Scan::of(&self.target).unwrap_or_default().files;
        let mut kept = 0;
        let mut new = NewFiles::default();
        for (file, text) in &files {
            let path = self.target.join(file);
            if path.is_file() || spelling(file, present.keys()).is_some() {
                kept += 1;
            } else {
                new.create(&path, text)
                    .map_err(|error| Problem::unwritable(&path, error))?;
            }
        }
        new.keep();
        let folder = self.target.display().to_string();
        let untouched = if kept > 0 {
            format!(", and left {kept} that were already there")
        } else {
            String::new()
        };
        print(format!(
            "Wrote {} files into {folder}{untouched}.",
            files.len() - kept
        ))?;
        print(format!(
            "Next: {}",
            command_line(["enfilade", "check", "--config", &folder])
        ))?;
        Ok(Verdict::Fine)
    }
}
