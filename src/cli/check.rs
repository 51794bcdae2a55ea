use super::{ConfigArgs, Verdict, note, print};
use crate::config::{Problems, Sources, scan::Scan};

/// Validate the config, and list every error and every doubtful value
#[derive(clap::Args)]
#[command(after_help = "Example:\n  enfilade check --set turrets.sentry.projectile.lifetime=0.05")]
pub struct Args {
    /// Exit 1 if there is a warning
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub fn run(self, args: &ConfigArgs) -> Result<Verdict, Problems> {
        // A file that cannot be read is no reason to keep quiet about the others.
        let mut sources = Sources::built_in().with(args.set.clone());
        let unread = args
            .folder
            .as_ref()
            .and_then(|folder| sources.add_folder(folder).err());
        let config = match (unread, sources.load()) {
            (None, loaded) => loaded?,
            (Some(unread), loaded) => {
                return Err(Problems(
                    [unread.0, loaded.err().unwrap_or_default().0].concat(),
                ));
            }
        };
        let exists = |asset: &str| {
            let in_folder = args
                .folder
                .as_ref()
                .is_some_and(|folder| folder.join(asset).is_file());
            in_folder
                || env!("BUILT_IN_ASSETS")
                    .split(':')
                    .any(|built_in| built_in == asset)
        };
        let mut warnings = sources.place(config.warnings(exists)).0;
        if let Some(folder) = &args.folder {
            warnings.extend(Scan::of(folder)?.warnings);
        }
        warnings
            .iter()
            .for_each(|warning| note(format!("{warning}\n")));
        let turrets = config.turrets.len();
        let enemies = config.enemies.len();
        let levels = config.levels.len();
        let doubts = match warnings.len() {
            0 => "no warnings".into(),
            1 => "1 warning".into(),
            many => format!("{many} warnings"),
        };
        print(format!(
            "{turrets} turrets, {enemies} enemies and {levels} levels: no errors, {doubts}."
        ))?;
        Ok(Verdict::fine_if(warnings.is_empty() || !self.strict))
    }
}
