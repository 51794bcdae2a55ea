//! The first level's lessons. Each is shown when it can be tried, and ends when the player has done
//! it, in any order.

use bevy::prelude::*;

use super::cursor::control;
use crate::config::{Cell, Map, WALL_HEIGHT};
use crate::game::controls::Controls;
use crate::game::session::{Commanded, MatchStarted, Session};
use crate::game::settings::Action;
use crate::game::ui::Follow;
use crate::game::ui::context::UiContext;
use crate::game::ui::intent::Intent;
use crate::game::ui::toolkit::style::*;
use crate::game::ui::toolkit::*;
use crate::sim::{Command, Match, Mobility, PortalColor, lift};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Lesson {
    Walk,
    Build,
    Wave,
    Shoot,
    Sling,
    Field,
    Blue,
    Orange,
    Upgrade,
}

impl Lesson {
    const ALL: [Self; 9] = {
        use Lesson::*;
        [
            Walk, Build, Wave, Shoot, Sling, Field, Blue, Orange, Upgrade,
        ]
    };

    fn taught_by(command: &Command) -> Option<Self> {
        match command {
            Command::Move { direction } if *direction != Vec2::ZERO => Some(Self::Walk),
            Command::Build { .. } => Some(Self::Build),
            Command::NextWave => Some(Self::Wave),
            Command::Sling { .. } => Some(Self::Sling),
            Command::Portal {
                color: PortalColor::Blue,
                ..
            } => Some(Self::Blue),
            Command::Portal {
                color: PortalColor::Orange,
                ..
            } => Some(Self::Orange),
            Command::Upgrade { .. } => Some(Self::Upgrade),
            _ => None,
        }
    }

    fn can_be_tried(self, game: &Match, controls: &Controls) -> bool {
        let affords = |cost: u32| u64::from(cost) <= game.score().credits;
        let on_foot = !controls.build_view && !game.hero().is_down();
        match self {
            Self::Walk => on_foot,
            Self::Build => game.turrets().is_empty(),
            Self::Wave => game.waves().started == 0,
            Self::Shoot | Self::Sling => on_foot && game.waves().under_way() > 0,
            Self::Field => game.waves().cleared() > 0,
            Self::Blue | Self::Orange => game.waves().cleared() > 0 && !game.panels().is_empty(),
            Self::Upgrade => game.turrets().iter().any(|turret| {
                game.waves().cleared() > 1
                    && (controls.build_view || game.enemies().is_empty())
                    && game
                        .upgrades(turret)
                        .any(|(_, tier)| affords(game.tier(turret.kind, tier).cost))
            }),
        }
    }
}

#[derive(Resource, Default)]
pub struct Lessons {
    learnt: Vec<Lesson>,
    /// Where the first turret would do well.
    site: Option<Cell>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lessons>()
        .add_systems(Update, follow.in_set(Follow));
}

fn follow(
    mut lessons: ResMut<Lessons>,
    (mut commands, mut starts): (MessageReader<Commanded>, MessageReader<MatchStarted>),
    (session, controls): (Res<Session>, Res<Controls>),
) {
    let game = session.game();
    let commanded = Vec::from_iter(commands.read());
    let has_started = starts.read().count() > 0;
    if !game.level().def.hints || !session.is_players_own() {
        return;
    }
    if has_started || lessons.site.is_none() {
        lessons.site = best_site(game);
    }
    // A stray click is not yet shooting, and a hero on guard fires by itself.
    let has_shot = game.stats().hero.hits > 0 && !controls.build_view;
    let done = commanded
        .into_iter()
        .filter_map(|Commanded(command)| Lesson::taught_by(command));
    for lesson in done
        .chain(has_shot.then_some(Lesson::Shoot))
        .chain(controls.build_view.then_some(Lesson::Field))
    {
        if !lessons.learnt.contains(&lesson) {
            lessons.learnt.push(lesson);
        }
    }
}

/// Of the free cells near the hero, the one with the most of the route in range.
fn best_site(game: &Match) -> Option<Cell> {
    const NEAR: i32 = 5;
    let map = game.map();
    let config = game.config();
    let tier = game.tier(*config.arsenal(game.level()).first()?, 0);
    let route: Vec<_> = game
        .routes()
        .field(Mobility::Ground)
        .path(*map.gates.values().flatten().next()?)
        .collect();
    let cells =
        (-NEAR..=NEAR).flat_map(|x| (-NEAR..=NEAR).map(move |y| map.hero + IVec2::new(x, y / 2)));
    let covered = |&cell: &Cell| {
        route
            .iter()
            .filter(|&&step| game.covers(cell, tier, lift(Map::centre(step), 0.5), None))
            .count()
    };
    cells
        .filter(|&cell| cell != map.hero && map.takes(cell, tier) && !route.contains(&cell))
        .max_by_key(covered)
}

fn current(ui: &UiContext) -> Option<Lesson> {
    let is_wanted = ui.settings.hints && ui.game().level().def.hints && ui.session.is_players_own();
    let is_due = |lesson: &Lesson| {
        !ui.lessons.learnt.contains(lesson) && lesson.can_be_tried(ui.game(), &ui.controls)
    };
    Lesson::ALL
        .into_iter()
        .find(is_due)
        .filter(|_| is_wanted && ui.options.job.is_none())
}

pub(super) fn card(ui: &UiContext) -> Option<Element> {
    use Action::*;
    let is_holding = ui.controls.holding.is_some();
    let (actions, task, why): (&[Action], _, _) = match current(ui)? {
        Lesson::Walk => (
            &[Up, Left, Down, Right],
            "Walk",
            "Keep the enemies from reaching the glowing core.",
        ),
        Lesson::Build if !is_holding => (
            &[Turret1],
            "Pick a turret",
            "Turrets do most of the fighting.",
        ),
        Lesson::Build => (
            &[Primary],
            "Build it beside the arrows",
            "Enemies follow the arrows. The ring is its range.",
        ),
        Lesson::Wave => (
            &[NextWave],
            "Start the first wave",
            "Spend the rest of your credits first.",
        ),
        Lesson::Shoot | Lesson::Sling if is_holding => (
            &[Secondary],
            "Put the turret away",
            "You have weapons of your own.",
        ),
        Lesson::Shoot => (
            &[Primary],
            "Hold to fire at an enemy",
            "Walk up to them: your gun has a short reach.",
        ),
        Lesson::Sling => (
            &[Secondary],
            "Hold, drag back and let go",
            "The sling throws a charge away from the drag.",
        ),
        Lesson::Field => (
            &[BuildView],
            "See the whole field",
            "Press it again to return to the hero.",
        ),
        Lesson::Blue => (
            &[PortalGun, Primary],
            "Open a blue portal",
            "Hold the key, and click a white panel near your turrets.",
        ),
        Lesson::Orange => (
            &[PortalGun, Secondary],
            "Open an orange portal",
            "Turrets fire into one and out of the other, at full range.",
        ),
        Lesson::Upgrade if ui.controls.selected.is_some() => {
            (&[Upgrade], "Upgrade it", "The top tier is a choice of two.")
        }
        Lesson::Upgrade => (&[Primary], "Select a turret", "You can afford an upgrade."),
    };
    let keys = row(4.0).with_all(actions.iter().map(|&action| control(ui, action, ACCENT)));
    let words = column(2.0)
        .with(row(9.0).with(keys).with(text(task, 18.0)))
        .with(text(why, SMALL + 1.0).colour(DIM));
    let skip = button_frame(Intent::SkipHints)
        .height(26.0)
        .pad(5.0, 0.0)
        .with(text("No hints", 12.0).colour(DIM));
    let card = row(16.0)
        .fill(PANEL)
        .edge(ACCENT, 2.0)
        .pad(14.0, 9.0)
        .with(words)
        .with(skip);
    // Over the build bar, because the panels that it points at are mostly along the top. A turret's
    // card goes there too.
    let anchor = row(0.0)
        .pin(UiRect {
            top: Val::Auto,
            bottom: px(112),
            ..UiRect::ZERO
        })
        .centred();
    (!matches!(ui.focus(), Some(Intent::Pick(_)))).then(|| anchor.with(card))
}

/// An arrow over the point in the world that the lesson is about.
pub(super) fn marker(ui: &UiContext) -> Option<Element> {
    let game = ui.game();
    let point = match current(ui)? {
        Lesson::Build if ui.controls.holding.is_some() => lift(Map::centre(ui.lessons.site?), 0.0),
        Lesson::Upgrade if ui.controls.selected.is_none() => {
            lift(Map::centre(game.turrets().first()?.cell), 2.0)
        }
        lesson @ (Lesson::Blue | Lesson::Orange) => {
            let color = if lesson == Lesson::Blue {
                PortalColor::Blue
            } else {
                PortalColor::Orange
            };
            let is_free = |at: Vec2| {
                game.portals()
                    .get(color.twin())
                    .is_none_or(|twin| twin.centre.distance(at) > 2.0)
            };
            let opens = |at: Vec2| {
                game.preview_portal(color, at)
                    .portal
                    .is_ok_and(|portal| portal.centre.distance(at) < 2.0)
            };
            let away = |at: &Vec2| at.distance(game.hero().position.xz());
            let panels = game
                .panels()
                .iter()
                .map(|panel| panel.face.centre)
                .filter(|&at| is_free(at) && opens(at));
            lift(
                panels.min_by(|a, b| away(a).total_cmp(&away(b)))?,
                WALL_HEIGHT / 2.0,
            )
        }
        _ => return None,
    };
    let at = ui.project(point) + Vec2::new(-17.0, -44.0 + 4.0 * ui.sway());
    let arrow = row(0.0)
        .size(34.0, 34.0)
        .fill(PANEL)
        .edge(GOLD, 2.0)
        .round(17.0)
        .centred()
        .with(text("↓", LARGE).colour(GOLD));
    Some(
        arrow
            .pin(UiRect {
                left: px(0),
                top: px(0),
                ..UiRect::AUTO
            })
            .shift(at.round()),
    )
}
