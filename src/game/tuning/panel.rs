//! The tuning panel: which turret it shows, and what becomes of its edits.

use std::time::Duration;

use bevy::prelude::{Rect, Resource};
use bevy_egui::egui::{Button, Color32, ComboBox, RichText, ScrollArea, Ui};

use super::numbers::Numbers;
use super::plots::History;
use super::range::Range;
use super::{ConfigEditor, summarise};
use crate::config::{Config, Override, Problem, Problems, TurretDef};
use crate::game::controls::Controls;
use crate::sim::Match;

pub const ACCENT: Color32 = Color32::from_rgb(51, 230, 194);
pub const UNSAVED: Color32 = Color32::from_rgb(255, 207, 84);
const WARNING: Color32 = Color32::from_rgb(255, 120, 120);

/// Each change is loaded and recorded, so a dragged slider makes only this many.
const BETWEEN_EDITS: Duration = Duration::from_millis(150);

/// It exists while the panel is open.
#[derive(Resource, Default)]
pub struct Panel {
    /// A turret's id and a place in its tiers.
    shown: (String, usize),
    /// What was selected or held a frame ago. The panel follows a change in that, and otherwise its
    /// own lists.
    followed: Option<(String, usize)>,
    waiting: Option<Override>,
    edited_at: Duration,
    /// How the last edit or save went.
    status: Option<Result<String, String>>,
    /// In logical pixels.
    pub area: Rect,
    numbers: Numbers,
    history: History,
    range: Range,
}

impl Panel {
    fn follow(&mut self, controls: &Controls, game: &Match) {
        let selected = controls
            .selected
            .and_then(|cell| game.turret_at(cell))
            .map(|turret| (turret.kind, turret.tier.into()));
        let in_hand = selected.or(controls.holding.map(|kind| (kind, 0)));
        let in_hand = in_hand.and_then(|(kind, tier)| {
            Some((
                game.config().turrets.get(usize::from(kind.0))?.id.clone(),
                tier,
            ))
        });
        if std::mem::replace(&mut self.followed, in_hand.clone()) != in_hand {
            self.shown = in_hand.unwrap_or(self.shown.clone());
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut ConfigEditor,
        controls: &Controls,
        now: Duration,
    ) {
        if now >= self.edited_at + BETWEEN_EDITS && self.apply_waiting(editor) {
            self.edited_at = now;
        }
        self.follow(controls, editor.session.game());
        let config = editor.loaded.config.clone();
        let game = editor.session.game();
        let standing =
            || config.turret_kind(&game.config().turret(game.turrets().first()?.kind).id);
        let Some(kind) = config
            .turret_kind(&self.shown.0)
            .or_else(standing)
            .or(config.arsenal(game.level()).first().copied())
        else {
            return;
        };
        let turret = config.turret(kind);
        let index = self.shown.1.min(turret.tiers.len() - 1);
        let tier = &turret.tiers[index];
        self.shown = (turret.id.clone(), index);
        let mut candidates = controls
            .selected
            .and_then(|cell| game.turret_at(cell))
            .into_iter()
            .chain(game.turrets());
        let plotted = candidates.find(|built| {
            game.config().turret(built.kind).id == turret.id && usize::from(built.tier) == index
        });
        self.history.follow(plotted, tier, game.tick());

        ui.horizontal(|ui| {
            self.choose_turret(ui, &config, turret);
            self.save_or_revert(ui, editor);
        });
        self.range.show(ui, editor, turret, index);
        self.history.show(ui, tier);
        ui.separator();
        // Under the sliders, so that a message does not move the one that is being dragged.
        let status_height = if self.status.is_some() { 50.0 } else { 0.0 };
        let sliders = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.available_height() - status_height);
        let edit = sliders
            .show(ui, |ui| {
                self.numbers.show(
                    ui,
                    &turret.key(index),
                    tier,
                    editor.draft.edits(),
                    self.waiting.as_ref(),
                )
            })
            .inner;
        if let Some(edit) = edit {
            if self
                .waiting
                .as_ref()
                .is_some_and(|waiting| waiting.key != edit.key)
            {
                self.apply_waiting(editor);
            }
            self.waiting = Some(edit);
        }
        match &self.status {
            Some(Ok(news)) => _ = ui.label(RichText::new(news).color(ACCENT)),
            Some(Err(cause)) => _ = ui.label(RichText::new(cause).color(WARNING)),
            None => {}
        }
    }

    fn choose_turret(&mut self, ui: &mut Ui, config: &Config, turret: &TurretDef) {
        let name = &turret.tiers[self.shown.1].name;
        ComboBox::from_id_salt("turret")
            .width(200.0)
            .height(400.0)
            .truncate()
            .selected_text(RichText::new(name).strong())
            .show_ui(ui, |ui| {
                for (turret, (index, tier)) in config.turrets.iter().flat_map(|turret| {
                    std::iter::repeat(turret).zip(turret.tiers.iter().enumerate())
                }) {
                    let indent = "    ".repeat(usize::from(tier.tier - 1));
                    ui.selectable_value(
                        &mut self.shown,
                        (turret.id.clone(), index),
                        format!("{indent}{}", tier.name),
                    );
                }
            });
    }

    fn save_or_revert(&mut self, ui: &mut Ui, editor: &mut ConfigEditor) {
        let is_edited = !editor.draft.edits().is_empty() || self.waiting.is_some();
        if ui
            .add_enabled(is_edited, Button::new("Save"))
            .on_hover_text("Write every unsaved number into its file")
            .clicked()
        {
            self.apply_waiting(editor);
            let saved = editor.draft.save().map_err(|problem| problem.message);
            let names = |paths: Vec<std::path::PathBuf>| {
                paths
                    .iter()
                    .map(|path| path.display().to_string())
                    .collect::<Vec<_>>()
            };
            self.status = Some(saved.map(|paths| format!("Saved {}", names(paths).join(", "))));
        }
        if ui
            .add_enabled(is_edited, Button::new("Revert"))
            .on_hover_text("Go back to what the files say")
            .clicked()
        {
            self.waiting = None;
            let reverted = editor.draft.revert();
            self.adopt(reverted, editor);
        }
    }

    /// Says whether an edit was waiting.
    fn apply_waiting(&mut self, editor: &mut ConfigEditor) -> bool {
        let Some(edit) = self.waiting.take() else {
            return false;
        };
        // The line that a problem quotes would be the slider's, which is in no file.
        let unplaced = |Problems(all)| {
            Problems(
                all.into_iter()
                    .take(1)
                    .map(|one| Problem { place: None, ..one })
                    .collect(),
            )
        };
        let edited = editor.draft.edit(edit).map_err(unplaced);
        self.adopt(edited, editor);
        true
    }

    fn adopt(&mut self, config: Result<Config, Problems>, editor: &mut ConfigEditor) {
        let adopted = config.and_then(|config| Ok(editor.adopt(config)?));
        self.status = adopted.err().map(|problems| Err(summarise(&problems)));
    }
}
