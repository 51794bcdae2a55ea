//! Messages on screen: what just happened, why a command was refused, and what is wrong with a
//! file.

use std::fmt::Display;

use bevy::prelude::*;

use super::Follow;
use super::context::UiContext;
use super::format::at_most;
use super::toolkit::style::*;
use super::toolkit::{Element, bonus, column, row, text, title};
use crate::config::TICK_RATE;
use crate::game::graphics::models::Models;
use crate::game::schedule::Screen;
use crate::game::session::{MatchEvent, MatchStarted, Refused, Session};
use crate::game::storage::Storage;
use crate::sim::Event;

struct Timed<T> {
    what: T,
    seconds_left: f32,
}

#[derive(Resource, Default)]
pub struct Notices {
    /// A problem that stays on screen until it is put right.
    pub persistent: Option<String>,
    /// A headline, and the credits that came with it.
    banner: Option<Timed<(String, u64)>>,
    news: Option<Timed<String>>,
    refusal: Option<Timed<String>>,
    problems: Vec<Timed<String>>,
    /// Runs for a moment after a life is lost.
    alarm: Option<Timed<()>>,
}

impl Notices {
    const MOST_PROBLEMS: usize = 3;

    pub fn tell(&mut self, news: impl Into<String>) {
        self.news = Some(Timed {
            what: news.into(),
            seconds_left: 3.0,
        });
    }

    /// It also goes to standard error, where it can be copied.
    pub fn report(&mut self, problem: impl Display) {
        let what = problem.to_string();
        let what = what
            .trim_start_matches("error: ")
            .replace("\n  |\n  = help: ", "; ");
        if self.problems.iter().all(|shown| shown.what != what) {
            warn!("{what}");
            self.problems.push(Timed {
                what,
                seconds_left: 12.0,
            });
        }
    }

    pub fn refusal(&self) -> Option<&str> {
        Some(&self.refusal.as_ref()?.what)
    }

    pub fn is_alarmed(&self) -> bool {
        self.alarm.is_some()
    }

    fn announce(&mut self, headline: String, gain: u64) {
        self.banner = Some(Timed {
            what: (headline, gain),
            seconds_left: 2.2,
        });
    }
}

pub(super) fn plugin(app: &mut App) {
    // News of a match would be out of place over the main menu.
    let drop_news = |mut notices: ResMut<Notices>| notices.news = None;
    app.init_resource::<Notices>()
        .add_systems(OnExit(Screen::Playing), drop_news)
        .add_systems(
            Update,
            (
                age,
                relay_problems,
                follow_match.run_if(in_state(Screen::Playing)),
            )
                .chain()
                .in_set(Follow),
        );
}

fn age(mut notices: ResMut<Notices>, time: Res<Time<Real>>) {
    // A long frame, such as the first, must not use a message up unseen.
    let seconds = time.delta_secs().min(0.2);
    fn expires<T>(timed: &mut Timed<T>, seconds: f32) -> bool {
        timed.seconds_left -= seconds;
        timed.seconds_left <= 0.0
    }
    notices.banner.take_if(|banner| expires(banner, seconds));
    notices.news.take_if(|news| expires(news, seconds));
    notices.refusal.take_if(|refusal| expires(refusal, seconds));
    notices.alarm.take_if(|alarm| expires(alarm, seconds));
    let mut index = 0;
    notices.problems.retain_mut(|problem| {
        index += 1;
        index > Notices::MOST_PROBLEMS || !expires(problem, seconds)
    });
}

fn follow_match(
    mut notices: ResMut<Notices>,
    session: Res<Session>,
    mut events: MessageReader<MatchEvent>,
    mut refusals: MessageReader<Refused>,
    mut starts: MessageReader<MatchStarted>,
) {
    if starts.read().count() > 0 {
        notices.banner = None;
        notices.refusal = None;
        notices.alarm = None;
        let level = &session.game().level().def;
        if session.is_players_own() && session.game().tick() < TICK_RATE && !level.hints {
            notices.announce(at_most(&level.name, 18), 0);
        }
    }
    if let Some(Refused(refusal)) = refusals.read().last() {
        notices.refusal = Some(Timed {
            what: refusal.to_string(),
            seconds_left: 2.0,
        });
    }
    for MatchEvent(event) in events.read() {
        match *event {
            Event::WaveStarted { wave, bonus: gain } => {
                let name = if session.game().level().wave(wave).is_some() {
                    format!("Wave {wave}")
                } else {
                    "Last wave".into()
                };
                notices.announce(name, gain);
            }
            Event::WaveCleared { wave, reward } => {
                notices.announce(format!("Wave {wave} cleared"), reward.into())
            }
            Event::Leak { .. } => {
                notices.alarm = Some(Timed {
                    what: (),
                    seconds_left: 1.2,
                })
            }
            _ => {}
        }
    }
}

fn relay_problems(
    mut notices: ResMut<Notices>,
    mut storage: ResMut<Storage>,
    mut models: ResMut<Models>,
) {
    for problem in models.problems.drain(..) {
        notices.report(problem);
    }
    for report in storage.take_reports() {
        match report {
            Ok(news) => notices.tell(news),
            Err(problems) => notices.report(problems),
        }
    }
}

pub(super) fn banner(ui: &UiContext) -> Option<Element> {
    let &(ref headline, gain) = &ui.notices.banner.as_ref()?.what;
    Some(
        row(12.0)
            .fill(PANEL)
            .pad(16.0, 0.0)
            .with(title(headline, 22.0))
            .maybe((gain > 0).then(|| bonus(gain))),
    )
}

/// News and problems, one under another.
pub(super) fn stack(ui: &UiContext) -> Element {
    let Notices {
        news,
        problems,
        persistent,
        ..
    } = &*ui.notices;
    let note = |words: &str, edge| {
        let note = column(0.0).fill(PANEL).edge(edge, 1.0).pad(14.0, 8.0);
        note.when(words.len() > 64, |note| note.width(560.0))
            .with(text(at_most(words, 420), SMALL + 1.0).wrapped())
    };
    let passing = problems
        .iter()
        .take(Notices::MOST_PROBLEMS)
        .map(|problem| &problem.what);
    let problems = persistent
        .iter()
        .chain(passing)
        .map(|problem| note(problem, WARNING));
    column(6.0)
        .align(AlignItems::Center)
        .maybe(news.as_ref().map(|news| note(&news.what, ACCENT)))
        .with_all(problems)
}

pub(super) fn over_menu(ui: &UiContext) -> Element {
    stack(ui).pin(UiRect {
        top: px(MARGIN),
        bottom: Val::Auto,
        ..UiRect::ZERO
    })
}
