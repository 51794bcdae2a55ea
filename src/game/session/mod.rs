//! The match on screen, and the pace at which it is played. There always is one: behind the menu a
//! bot plays.

mod play;

use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
pub use play::Play;

use crate::config::{Config, DT, Map, Sources};
use crate::game::platform::clock::Stopwatch;
use crate::game::schedule::{Frame, Screen};
use crate::record::{Playback, Replay, Run};
use crate::sim::{Command, Event, Match, PortalColor, Refusal, Source, Traveller};

pub const SPEEDS: [u32; 5] = [1, 2, 4, 8, 16];

/// A frame plays no more ticks once they have taken this long, so fast-forward slows down before
/// the frame rate does.
const BUDGET: Duration = Duration::from_millis(9);
/// A longer frame than this, in seconds, slows the match down instead of making it jump.
const LONGEST_FRAME: f32 = 0.25;

#[derive(Message, Clone, Copy)]
pub struct MatchEvent(pub Event);

/// A command of the player's that did nothing.
#[derive(Message, Clone, Copy)]
pub struct Refused(pub Refusal);

/// A command of the player's that was carried out.
#[derive(Message, Clone)]
pub struct Commanded(pub Command);

/// The match has been replaced since the last frame: it is new, restarted or rewound.
#[derive(Message, Clone, Copy)]
pub struct MatchStarted;

/// A straight piece of a shot's flight, flown during the tick that ended at `tick`.
#[derive(Message, Clone, Copy)]
pub struct Streaked {
    pub tick: u32,
    pub source: Source,
    pub shot: u64,
    pub from: Vec3,
    pub to: Vec3,
    /// The portal that it starts at, if it does.
    pub out_of: Option<PortalColor>,
}

/// The config that new matches are made from, and its files.
#[derive(Resource, Clone)]
pub struct LoadedConfig {
    pub sources: Sources,
    pub config: Arc<Config>,
}

#[derive(Resource)]
pub struct Session {
    pub paused: bool,
    /// One of [`SPEEDS`].
    pub speed: u32,
    /// Ticks in every frame at speed 1, however long the frame takes.
    pub lockstep: Option<u32>,
    play: Play,

    is_new: bool,
    /// Set while the match is being changed, so that it stays set if the change panics.
    is_mid_change: bool,
    /// How far the moment being drawn is from the previous tick to the latest, from 0 to 1.
    fraction: f32,
    ticks_this_frame: f32,
    answers: Vec<(Command, Result<(), Refusal>)>,
}

impl Session {
    /// With nothing to play, it is a demo.
    pub fn new(config: Arc<Config>, play: Option<Play>) -> Self {
        Self {
            paused: false,
            speed: 1,
            lockstep: None,

            play: play.unwrap_or_else(|| Play::demo(config)),
            is_new: true,
            is_mid_change: false,
            fraction: 1.0,
            ticks_this_frame: 0.0,
            answers: Vec::new(),
        }
    }

    pub fn start(&mut self, play: impl Into<Play>) {
        *self = Self {
            lockstep: self.lockstep,
            ..Self::new(self.game().config().clone(), Some(play.into()))
        };
    }

    pub fn start_demo(&mut self, config: Arc<Config>) {
        *self = Self {
            lockstep: self.lockstep,
            ..Self::new(config, None)
        };
    }

    pub fn restart(&mut self) {
        self.start(self.play.again());
    }

    /// Goes back to before the last wave and pauses there, if there is such a point.
    pub fn rewind(&mut self) -> bool {
        let rewound = self.change(|play| play.run_mut().is_some_and(Run::rewind));
        self.paused |= rewound;
        self.is_new |= rewound;
        rewound
    }

    /// Hands a replay to the player, from the tick that it has reached.
    pub fn take_over(&mut self) {
        self.play.take_over();
        self.is_new = true;
    }

    /// Changes the numbers of the match as it runs. Or says why it cannot.
    pub fn reconfigure(&mut self, config: Arc<Config>) -> Result<(), String> {
        self.play
            .run_mut()
            .ok_or("a replay keeps the config that it was recorded with")?
            .reconfigure(config)
    }

    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let answer = self.change(|play| play.apply(command.clone()));
        self.answers.push((command, answer));
        answer
    }

    /// Sends an enemy in at the first gate, and says whether it came.
    pub fn send_enemy(&mut self, kind: &str) -> bool {
        let Some(&gate) = self.game().map().gates.values().flatten().next() else {
            return false;
        };
        let spawn = Command::Spawn {
            kind: kind.into(),
            position: Map::centre(gate),
        };
        self.command(spawn).is_ok()
    }

    pub fn game(&self) -> &Match {
        self.run().game()
    }

    pub fn run(&self) -> &Run {
        self.play.run()
    }

    /// The replay of the match so far, unless it is a replay already.
    pub fn recording(&mut self) -> Option<Replay> {
        match &mut self.play {
            Play::Demo(driver) => Some(driver.run.replay()),
            other => other.run_mut().map(Run::replay),
        }
    }

    /// The match, if it is the player's own.
    pub fn own_run(&mut self) -> Option<&mut Run> {
        match &mut self.play {
            Play::Own(run) => Some(run),
            _ => None,
        }
    }

    /// Runs something that would leave the match half changed if it panicked.
    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Play) -> T) -> T {
        self.is_mid_change = true;
        let result = change(&mut self.play);
        self.is_mid_change = false;
        result
    }

    /// False after a panic in the middle of a tick or a command.
    pub fn is_intact(&self) -> bool {
        !self.is_mid_change
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Play::Recorded(playback, _) = &self.play {
            Some(playback)
        } else {
            None
        }
    }

    pub fn screen(&self) -> Screen {
        match self.play {
            Play::Demo(_) => Screen::Title,
            _ => Screen::Playing,
        }
    }

    pub fn is_watching(&self) -> bool {
        self.playback().is_some()
    }

    /// Whether the player alone gives the commands, with no bot, scenario or replay.
    pub fn is_players_own(&self) -> bool {
        matches!(self.play, Play::Own(_))
    }

    pub fn takes_commands(&self) -> bool {
        matches!(self.play, Play::Own(_) | Play::Driven(..)) && !self.game().is_over()
    }

    /// How far to draw things from where they were a tick ago to where they are.
    pub fn fraction(&self) -> f32 {
        self.fraction
    }

    /// The moment being drawn, in ticks.
    pub fn now(&self) -> f64 {
        f64::from(self.game().tick()) - 1.0 + f64::from(self.fraction)
    }

    /// How far the view's clock moved in this frame.
    pub fn ticks_this_frame(&self) -> f32 {
        self.ticks_this_frame
    }

    pub fn hero_feet(&self) -> Vec3 {
        self.game()
            .hero()
            .previous
            .lerp(self.game().hero().position, self.fraction)
    }

    /// Plays ticks that are never shown.
    pub(super) fn skip(&mut self, ticks: u32) {
        self.play.skip(ticks);
    }

    pub(super) fn restarted(&self) -> Self {
        Self::new(self.game().config().clone(), Some(self.play.again()))
    }

    /// Plays the ticks that a frame of `seconds` is due, and tells `on_event` of each event with
    /// its tick.
    fn advance(&mut self, seconds: f32, mut on_event: impl FnMut(u32, Event)) {
        let per_frame = self
            .lockstep
            .map_or(seconds.min(LONGEST_FRAME) / DT, |ticks| ticks as f32);
        let wanted = if self.paused {
            0.0
        } else {
            per_frame * self.speed as f32
        };
        let clock = self.fraction + wanted;
        let due = (clock.ceil() - 1.0).max(0.0) as u32;
        // A slow renderer's frames are long anyway, so it can spare a share of them.
        let budget = BUDGET.max(Duration::from_secs_f32(seconds.min(LONGEST_FRAME) / 3.0));
        let stopwatch = Stopwatch::start();
        let mut played = 0;
        loop {
            self.play.drain_events(&mut on_event);
            if played == due
                || self.play.is_finished()
                || (self.lockstep.is_none() && played > 0 && stopwatch.elapsed() > budget)
            {
                break;
            }
            self.change(Play::step);
            played += 1;
        }
        let fraction = if played == due {
            clock - due as f32
        } else {
            1.0
        };
        // Once the match has stopped the view's clock runs on, so that what was fading can finish.
        self.ticks_this_frame = if self.play.is_finished() {
            wanted
        } else {
            played as f32 + fraction - self.fraction
        };
        self.fraction = fraction;
    }
}

/// It needs no window: only a [`Session`], states and a clock.
pub fn plugin(app: &mut App) {
    let screen = app.world().resource::<Session>().screen();
    let start = (loop_demo.run_if(in_state(Screen::Title)), announce_start);
    app.insert_state(screen)
        .add_message::<MatchEvent>()
        .add_message::<Streaked>()
        .add_message::<Refused>()
        .add_message::<Commanded>()
        .add_message::<MatchStarted>()
        .add_systems(PreUpdate, choose_screen.in_set(Frame::Transition))
        .add_systems(
            Update,
            start.chain().in_set(Frame::Input).before(Frame::Play),
        )
        .add_systems(Update, (announce_answers, play).chain().in_set(Frame::Play));
}

fn choose_screen(
    session: Res<Session>,
    screen: Res<State<Screen>>,
    mut next: ResMut<NextState<Screen>>,
) {
    if *screen.get() != session.screen() {
        next.set(session.screen());
    }
}

fn loop_demo(mut session: ResMut<Session>) {
    if session.play.is_finished() {
        session.restart();
    }
}

fn announce_start(
    mut session: ResMut<Session>,
    mut started: MessageWriter<MatchStarted>,
    mut events: ResMut<Messages<MatchEvent>>,
) {
    if std::mem::take(&mut session.is_new) {
        // A system that the last screen kept from running must not read the last match's events.
        events.clear();
        started.write(MatchStarted);
    }
}

fn announce_answers(
    mut session: ResMut<Session>,
    mut refused: MessageWriter<Refused>,
    mut commanded: MessageWriter<Commanded>,
) {
    for (command, answer) in session.answers.drain(..) {
        match answer {
            Ok(()) => _ = commanded.write(Commanded(command)),
            Err(refusal) => _ = refused.write(Refused(refusal)),
        }
    }
}

fn play(
    mut session: ResMut<Session>,
    time: Res<Time>,
    mut events: MessageWriter<MatchEvent>,
    mut streaks: MessageWriter<Streaked>,
) {
    // The piece of flight that follows a hop starts where the hop ended.
    let mut exit: Option<(PortalColor, Vec3)> = None;
    session.advance(time.delta_secs(), |tick, event| {
        if let Event::Streak {
            source,
            shot,
            from,
            to,
        } = event
        {
            let out_of = exit.filter(|&(_, at)| at == from).map(|(color, _)| color);
            streaks.write(Streaked {
                tick,
                source,
                shot,
                from,
                to,
                out_of,
            });
            return;
        }
        if let Event::Teleport {
            traveller: Traveller::Shot,
            entry,
            to,
            ..
        } = event
        {
            exit = Some((entry.twin(), to));
        }
        events.write(MatchEvent(event));
    });
}
