//! `--trace`: the events of a match, one JSON object to a line.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use bevy::math::Vec3;
use serde::Serialize;

use crate::{
    config::{Cell, Config, Problem},
    record::Run,
    sim::{Event, Source},
};

pub struct Trace<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    #[serde(flatten)]
    entry: Entry<'a>,
}

/// These sum to the report. `source` is a turret's
/// kind, `hero` or `sling`.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Entry<'a> {
    Spawn {
        position: Vec3,
        enemy: u32,
        kind: &'a str,
    },
    Shot {
        position: Vec3,
        direction: Vec3,
        source: &'a str,
    },
    Fire {
        position: Vec3,
        direction: Vec3,
        source: &'a str,
    },
    Hit {
        position: Vec3,
        direction: Vec3,
        source: &'a str,
        enemy: u32,
        kind: &'a str,
        damage: f64,
        through_portal: bool,
    },
    Burn {
        position: Vec3,
        source: &'a str,
        enemy: u32,
        kind: &'a str,
        status: &'a str,
        damage: f64,
    },
    Fall {
        position: Vec3,
        source: &'a str,
        enemy: u32,
        kind: &'a str,
        damage: f64,
    },
    Blast {
        position: Vec3,
        source: &'a str,
        radius: f32,
    },
    Reaction {
        position: Vec3,
        status: &'a str,
        with: &'a str,
    },
    Kill {
        position: Vec3,
        source: &'a str,
        enemy: u32,
        kind: &'a str,
        credits: u32,
    },
    Leak {
        position: Vec3,
        enemy: u32,
        kind: &'a str,
        lives: u32,
    },
    Regrow {
        position: Vec3,
        enemy: u32,
        kind: &'a str,
        from: &'a str,
    },
    Teleport {
        position: Vec3,
        direction: Vec3,
        traveller: String,
        from: Vec3,
    },
    Build {
        cell: Cell,
        kind: &'a str,
        credits: i64,
    },
    Upgrade {
        cell: Cell,
        kind: &'a str,
        upgrade: u8,
        credits: i64,
    },
    Sell {
        cell: Cell,
        kind: &'a str,
        credits: u64,
    },
    Income {
        cell: Cell,
        kind: &'a str,
        credits: u32,
    },
    Wave {
        wave: u32,
        credits: u64,
    },
    Cleared {
        wave: u32,
        credits: u32,
    },
    Change {
        change: u32,
    },
    Refused {
        reason: String,
    },
}

impl<'a> Trace<'a> {
    pub fn create(path: &'a Path) -> Result<Self, Problem> {
        Ok(Self {
            path,
            file: BufWriter::new(
                crate::config::disk::create(path)
                    .map_err(|error| Problem::unwritable(path, error))?,
            ),
        })
    }

    /// Takes the events that the run holds, which are those of this tick.
    pub fn write(&mut self, tick: u32, run: &mut Run) -> Result<(), Problem> {
        let config = run.game().config().clone();
        let written = run
            .drain_events()
            .filter_map(|event| entry(event, &config))
            .try_for_each(|entry| {
                serde_json::to_writer(&mut self.file, &Line { tick, entry })?;
                self.file.write_all(b"\n")
            });
        self.check(written)
    }

    pub fn finish(mut self) -> Result<(), Problem> {
        let flushed = self.file.flush();
        self.check(flushed)
    }

    /// As on standard output, a reader that has gone is no error.
    fn check(&self, result: io::Result<()>) -> Result<(), Problem> {
        result.or_else(|error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(Problem::unwritable(self.path, error))
            }
        })
    }
}

fn entry(event: Event, config: &Config) -> Option<Entry<'_>> {
    let turret_id = |kind| config.turret(kind).id.as_str();
    let enemy_id = |kind| config.enemy(kind).id.as_str();
    let status_id = |kind| config.status(kind).id.as_str();
    let name = |source| match source {
        Source::Hero => "hero",
        Source::Sling => "sling",
        Source::Turret { kind, .. } => turret_id(kind),
    };
    Some(match event {
        Event::Spawn {
            enemy,
            kind,
            position,
        } => Entry::Spawn {
            position,
            enemy,
            kind: enemy_id(kind),
        },
        Event::Fired {
            source,
            position,
            direction,
        } => Entry::Fire {
            position,
            direction,
            source: name(source),
        },
        Event::Shot {
            source,
            position,
            direction,
        } => Entry::Shot {
            position,
            direction,
            source: name(source),
        },
        Event::Hit {
            source,
            enemy,
            kind,
            position,
            direction,
            damage,
            through_portal,
            ..
        } => Entry::Hit {
            position,
            direction,
            source: name(source),
            enemy,
            kind: enemy_id(kind),
            damage,
            through_portal,
        },
        Event::Burn {
            source,
            enemy,
            kind,
            position,
            status,
            damage,
        } => Entry::Burn {
            position,
            source: name(source),
            enemy,
            kind: enemy_id(kind),
            status: status_id(status),
            damage,
        },
        Event::Fell {
            source,
            enemy,
            kind,
            position,
            damage,
        } => Entry::Fall {
            position,
            source: name(source),
            enemy,
            kind: enemy_id(kind),
            damage,
        },
        Event::Blast {
            source,
            position,
            radius,
        }
        | Event::Pulse {
            source,
            position,
            radius,
        } => Entry::Blast {
            position,
            source: name(source),
            radius,
        },
        Event::Reaction {
            status,
            with,
            position,
            ..
        } => Entry::Reaction {
            position,
            status: status_id(status),
            with: status_id(with),
        },
        Event::Kill {
            source,
            enemy,
            kind,
            position,
            bounty,
        } => Entry::Kill {
            position,
            source: name(source),
            enemy,
            kind: enemy_id(kind),
            credits: bounty,
        },
        Event::Leak {
            enemy,
            kind,
            position,
            lives,
        } => Entry::Leak {
            position,
            enemy,
            kind: enemy_id(kind),
            lives,
        },
        Event::Regrew {
            enemy,
            from,
            kind,
            position,
        } => Entry::Regrow {
            position,
            enemy,
            kind: enemy_id(kind),
            from: enemy_id(from),
        },
        Event::Teleport {
            traveller,
            from,
            to,
            direction,
            ..
        } => Entry::Teleport {
            position: to,
            direction,
            traveller: format!("{traveller:?}").to_lowercase(),
            from,
        },
        Event::Built { cell, kind, cost } => Entry::Build {
            cell,
            kind: turret_id(kind),
            credits: -i64::from(cost),
        },
        Event::Upgraded {
            cell,
            kind,
            tier,
            cost,
        } => Entry::Upgrade {
            cell,
            kind: turret_id(kind),
            upgrade: tier,
            credits: -i64::from(cost),
        },
        Event::Sold { cell, kind, refund } => Entry::Sell {
            cell,
            kind: turret_id(kind),
            credits: refund,
        },
        Event::Income {
            cell,
            kind,
            credits,
        } => Entry::Income {
            cell,
            kind: turret_id(kind),
            credits,
        },
        Event::WaveStarted { wave, bonus } => Entry::Wave {
            wave,
            credits: bonus,
        },
        Event::WaveCleared { wave, reward } => Entry::Cleared {
            wave,
            credits: reward,
        },
        Event::MapChanged { change } => Entry::Change { change },
        Event::Refused(refusal) => Entry::Refused {
            reason: refusal.to_string(),
        },
        _ => return None,
    })
}
