//! Carries out what the tuning panel has asked for, outside egui's pass.

use std::time::Duration;

use bevy::prelude::*;

use super::panel::Panel;
use super::{ConfigEditor, range, summarise};
use crate::config::{Config, Override, Problem, Problems};
use crate::game::session::Play;
use crate::game::storage::Storage;

/// Each change is loaded and recorded, so a dragged slider makes no more than one in this time.
const BETWEEN_EDITS: Duration = Duration::from_millis(150);

pub enum Request {
    Edit(Override),
    Save,
    Revert,
    /// Leave the match for the firing range.
    OpenRange,
    /// Build the tier that is shown beside the range's lane.
    Build,
    SendEnemy,
}

pub(super) fn carry_out(
    mut panel: ResMut<Panel>,
    mut editor: ConfigEditor,
    mut storage: ResMut<Storage>,
    time: Res<Time<Real>>,
) {
    let config = editor.loaded.config.clone();
    for request in std::mem::take(&mut panel.requests) {
        match request {
            Request::Edit(edit) => {
                if panel
                    .waiting
                    .as_ref()
                    .is_some_and(|waiting| waiting.key != edit.key)
                {
                    apply_waiting(&mut panel, &mut editor);
                }
                panel.waiting = Some(edit);
            }
            Request::Save => {
                apply_waiting(&mut panel, &mut editor);
                panel.status = Some(save(&mut editor));
            }
            Request::Revert => {
                panel.waiting = None;
                let reverted = editor.draft.revert();
                adopt(reverted, &mut panel, &mut editor);
            }
            Request::OpenRange => {
                let Some(level) = range::level(&config) else {
                    continue;
                };
                storage.finish_match(&mut editor.session);
                editor.session.start(Play::level(config.clone(), level, 1));
                build_shown_tier(&panel, &mut editor);
                panel.range.is_repeating = true;
            }
            Request::Build => build_shown_tier(&panel, &mut editor),
            Request::SendEnemy => panel.range.send_enemy(&mut editor.session),
        }
    }
    if panel.waiting.is_some() && time.elapsed() >= panel.edited_at + BETWEEN_EDITS {
        apply_waiting(&mut panel, &mut editor);
        panel.edited_at = time.elapsed();
    }
    panel.range.advance(&config, &mut editor.session);
}

fn build_shown_tier(panel: &Panel, editor: &mut ConfigEditor) {
    if let Some(turret) = panel.shown_turret(&editor.loaded.config) {
        range::build_beside_lane(&mut editor.session, turret, panel.shown.index);
    }
}

fn save(editor: &mut ConfigEditor) -> Result<String, String> {
    let paths = editor.draft.save().map_err(|problem| problem.message)?;
    let names: Vec<_> = paths
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    Ok(format!("Saved {}", names.join(", ")))
}

fn apply_waiting(panel: &mut Panel, editor: &mut ConfigEditor) {
    let Some(edit) = panel.waiting.take() else {
        return;
    };
    // The line that a problem quotes would be the slider's, which is in no file.
    let edited = editor.draft.edit(edit).map_err(|Problems(all)| {
        let first = all.into_iter().take(1);
        Problems(
            first
                .map(|problem| Problem {
                    place: None,
                    ..problem
                })
                .collect(),
        )
    });
    adopt(edited, panel, editor);
}

fn adopt(config: Result<Config, Problems>, panel: &mut Panel, editor: &mut ConfigEditor) {
    let adopted = config.and_then(|config| Ok(editor.adopt(config)?));
    panel.status = adopted.err().map(|problems| Err(summarise(&problems)));
}
