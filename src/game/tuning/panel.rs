//! The tuning panel's widgets. They change nothing themselves: each leaves a [`Request`].

use std::time::Duration;

use bevy::prelude::{Rect, Res, ResMut, Resource};
use bevy_egui::egui::{Button, Color32, ComboBox, RichText, ScrollArea, Ui};

use super::numbers::Numbers;
use super::plots::History;
use super::range::Range;
use super::requests::Request;
use crate::config::{Config, Override, TurretDef};
use crate::game::controls::Controls;
use crate::game::session::{LoadedConfig, Session};

pub const ACCENT: Color32 = Color32::from_rgb(51, 230, 194);
pub const UNSAVED: Color32 = Color32::from_rgb(255, 207, 84);
const WARNING: Color32 = Color32::from_rgb(255, 120, 120);

/// One tier of one turret.
#[derive(Clone, Default, PartialEq)]
pub struct TierChoice {
    pub turret: String,
    pub index: usize,
}

/// It exists while the panel is open.
#[derive(Resource, Default)]
pub struct Panel {
    pub shown: TierChoice,
    /// What was selected or held a frame ago. The panel follows a change in that, and otherwise its
    /// own list.
    followed: Option<TierChoice>,
    pub requests: Vec<Request>,
    /// The latest value of the slider that is being dragged, until it is applied.
    pub waiting: Option<Override>,
    pub edited_at: Duration,
    /// How the last edit or save went.
    pub status: Option<Result<String, String>>,
    /// In logical pixels.
    pub area: Rect,
    pub range: Range,
    numbers: Numbers,
    history: History,
}

/// Chooses the tier to show, and samples a turret of that tier for the plots.
pub(super) fn follow(
    mut panel: ResMut<Panel>,
    controls: Res<Controls>,
    session: Res<Session>,
    loaded: Res<LoadedConfig>,
) {
    let game = session.game();
    let choice = |kind, index: usize| TierChoice {
        turret: game.config().turret(kind).id.clone(),
        index,
    };
    let selected = controls.selected.and_then(|cell| game.turret_at(cell));
    let in_hand = match selected {
        Some(turret) => Some(choice(turret.kind, turret.tier.into())),
        None => controls.holding.map(|kind| choice(kind, 0)),
    };
    if panel.followed != in_hand
        && let Some(in_hand) = &in_hand
    {
        panel.shown = in_hand.clone();
    }
    panel.followed = in_hand;

    let config = &loaded.config;
    let first_built = || config.turret_kind(&choice(game.turrets().first()?.kind, 0).turret);
    let first_on_sale = || config.arsenal(game.level()).first().copied();
    let Some(kind) = config
        .turret_kind(&panel.shown.turret)
        .or_else(first_built)
        .or_else(first_on_sale)
    else {
        return;
    };
    let turret = config.turret(kind);
    let index = panel.shown.index.min(turret.tiers.len() - 1);
    panel.shown = TierChoice {
        turret: turret.id.clone(),
        index,
    };

    let mut built = selected.into_iter().chain(game.turrets());
    let plotted = built.find(|built| choice(built.kind, built.tier.into()) == panel.shown);
    panel
        .history
        .follow(plotted, &turret.tiers[index], game.tick());
}

impl Panel {
    pub fn shown_turret<'a>(&self, config: &'a Config) -> Option<&'a TurretDef> {
        let turret = config.turret(config.turret_kind(&self.shown.turret)?);
        (self.shown.index < turret.tiers.len()).then_some(turret)
    }

    pub fn show(&mut self, ui: &mut Ui, config: &Config, session: &Session, unsaved: &[Override]) {
        let Some(turret) = self.shown_turret(config) else {
            return;
        };
        let key = turret.key(self.shown.index);
        let tier = &turret.tiers[self.shown.index];
        ui.horizontal(|ui| {
            self.turret_list(ui, config, &tier.name);
            self.file_buttons(ui, !unsaved.is_empty() || self.waiting.is_some());
        });
        self.range.show(ui, config, session, &mut self.requests);
        self.history.show(ui, tier);
        ui.separator();

        // Under the sliders, so that a message does not move the one that is being dragged.
        let status_height = if self.status.is_some() { 50.0 } else { 0.0 };
        let sliders = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(ui.available_height() - status_height);
        let edit = sliders.show(ui, |ui| {
            self.numbers
                .show(ui, &key, tier, unsaved, self.waiting.as_ref())
        });
        self.requests.extend(edit.inner.map(Request::Edit));
        match &self.status {
            Some(Ok(news)) => _ = ui.label(RichText::new(news).color(ACCENT)),
            Some(Err(cause)) => _ = ui.label(RichText::new(cause).color(WARNING)),
            None => {}
        }
    }

    fn turret_list(&mut self, ui: &mut Ui, config: &Config, shown_name: &str) {
        let list = ComboBox::from_id_salt("turret")
            .width(200.0)
            .height(400.0)
            .truncate()
            .selected_text(RichText::new(shown_name).strong());
        list.show_ui(ui, |ui| {
            for turret in &config.turrets {
                for (index, tier) in turret.tiers.iter().enumerate() {
                    let indent = "    ".repeat(usize::from(tier.tier - 1));
                    let choice = TierChoice {
                        turret: turret.id.clone(),
                        index,
                    };
                    ui.selectable_value(&mut self.shown, choice, format!("{indent}{}", tier.name));
                }
            }
        });
    }

    fn file_buttons(&mut self, ui: &mut Ui, is_edited: bool) {
        for (label, help, request) in [
            (
                "Save",
                "Write every unsaved number into its file",
                Request::Save,
            ),
            ("Revert", "Go back to what the files say", Request::Revert),
        ] {
            if ui
                .add_enabled(is_edited, Button::new(label))
                .on_hover_text(help)
                .clicked()
            {
                self.requests.push(request);
            }
        }
    }
}
