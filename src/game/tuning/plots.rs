//! Live plots of one turret's recoil and damage.

use std::collections::VecDeque;

use bevy::math::Vec3;
use bevy_egui::egui::{Color32, RichText, Ui};
use egui_plot::{HLine, Line, LineStyle, Plot};

use super::panel::{ACCENT, UNSAVED};
use crate::balance::study::figure;
use crate::config::TierDef;
use crate::sim::{Turret, seconds};

/// Seconds that the plots look back.
const SPAN: f64 = 10.0;
/// Seconds over which damage is averaged, or the turret's interval if that is longer.
const SMOOTHING: f64 = 2.0;

struct Sample {
    at: f64,
    recoil: Vec3,
    damage: f64,
    dps: f64,
}

#[derive(Default)]
pub struct History {
    turret: Option<u32>,
    samples: VecDeque<Sample>,
}

impl History {
    pub fn follow(&mut self, turret: Option<&Turret>, tier: &TierDef, tick: u32) {
        let at = seconds(tick);
        let id = turret.map(|turret| turret.id);
        let last = self.samples.back().map(|sample| sample.at);
        if std::mem::replace(&mut self.turret, id) != id || last > Some(at) {
            self.samples.clear();
        }
        let Some(turret) = turret.filter(|_| last != Some(at)) else {
            return;
        };
        let smoothing = SMOOTHING.max(tier.fire_interval.into());
        let earlier = self
            .samples
            .iter()
            .rfind(|sample| sample.at <= at - smoothing)
            .or(self.samples.front());
        let dps = earlier.map_or(0.0, |earlier| {
            (turret.damage - earlier.damage) / (at - earlier.at).max(smoothing)
        });
        self.samples.push_back(Sample {
            at,
            recoil: turret.gun.recoil.current,
            damage: turret.damage,
            dps,
        });
        while self
            .samples
            .pop_front_if(|sample| sample.at < at - SPAN)
            .is_some()
        {}
    }

    pub fn show(&self, ui: &mut Ui, tier: &TierDef) {
        let Some(now) = self.samples.back() else {
            ui.weak("Build this turret to plot its recoil and damage.");
            return;
        };
        let line = |name: &str, colour, value: fn(&Sample) -> f64| {
            Line::new(
                name,
                self.samples
                    .iter()
                    .map(|sample| [sample.at - now.at, value(sample)])
                    .collect::<Vec<_>>(),
            )
            .color(colour)
        };
        let plot = |name: &str| {
            let plot = Plot::new(name)
                .height(78.0)
                .default_x_bounds(-SPAN, 0.0)
                .show_axes([false, true])
                .y_axis_min_width(20.0);
            plot.allow_zoom(false)
                .allow_drag(false)
                .allow_scroll(false)
                .allow_boxed_zoom(false)
                .show_grid([false, true])
        };
        let caption = |ui: &mut Ui, parts: [(String, Color32); 2]| {
            ui.horizontal(|ui| {
                parts.map(|(words, colour)| ui.label(RichText::new(words).color(colour).small()))
            });
        };
        let peak = |axis: usize| {
            self.samples
                .iter()
                .map(|sample| sample.recoil[axis].abs())
                .fold(0.0, f32::max)
        };
        let nominal = f64::from(tier.nominal_dps());
        ui.columns_const(|[left, right]| {
            caption(
                left,
                [
                    (format!("Recoil: yaw {:.1}°", peak(1)), ACCENT),
                    (format!("pitch {:.1}°", peak(0)), UNSAVED),
                ],
            );
            plot("recoil")
                .include_y(-1.0)
                .include_y(1.0)
                .show(left, |plot| {
                    plot.line(line("pitch", UNSAVED, |sample| sample.recoil.x.into()));
                    plot.line(line("yaw", ACCENT, |sample| sample.recoil.y.into()));
                });
            caption(
                right,
                [
                    (format!("Damage/s {}", figure(now.dps)), ACCENT),
                    (format!("nominal {}", figure(nominal)), UNSAVED),
                ],
            );
            plot("damage")
                .include_y(0.0)
                .include_y(nominal * 1.1)
                .show(right, |plot| {
                    plot.hline(
                        HLine::new("nominal", nominal)
                            .color(UNSAVED)
                            .style(LineStyle::dashed_dense()),
                    );
                    plot.line(line("measured", ACCENT, |sample| sample.dps));
                });
        });
    }
}
