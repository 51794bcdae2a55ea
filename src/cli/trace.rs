//! `--trace`: the events of a match, one JSON object to a line.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use bevy::math::Vec3;
use serde::Serialize;

use crate::{
    config::{Config, Problem},
    record::Run,
    sim::{Event, Source},
};

pub struct Trace<'a> {
    path: &'a Path,
    file: BufWriter<File>,
}

#[derive(Default, Serialize)]
struct Line<'a> {
    tick: u32,
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<Vec3>,
    /// A turret's kind, `hero` or `sling`.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<&'a str>,
    #[serde(flatten)]
    detail: Option<Detail<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Detail<'a> {
    Enemy {
        enemy: u32,
        kind: &'a str,
    },
    Hit {
        enemy: u32,
        kind: &'a str,
        damage: f32,
    },
    Blast {
        radius: f32,
    },
    Teleport {
        traveller: String,
        from: Vec3,
    },
    Refused {
        reason: String,
    },
    Wave {
        wave: u32,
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
            .filter_map(|event| line(event, &config))
            .try_for_each(|line| {
                serde_json::to_writer(&mut self.file, &Line { tick, ..line })?;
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

fn line(event: Event, config: &Config) -> Option<Line<'_>> {
    let at = |event, position, direction, detail| Line {
        event,
        position: Some(position),
        direction,
        detail,
        ..Line::default()
    };
    let by = |source, line| {
        let source = match source {
            Source::Hero => "hero",
            Source::Sling => "sling",
            Source::Turret { kind, .. } => &config.turret(kind).id,
        };
        Line {
            source: Some(source),
            ..line
        }
    };
    let who = |enemy, kind| {
        Some(Detail::Enemy {
            enemy,
            kind: &config.enemy(kind).id,
        })
    };
    Some(match event {
        Event::Spawn {
            enemy,
            kind,
            position,
        } => at("spawn", position, None, who(enemy, kind)),
        Event::Shot {
            source,
            position,
            direction,
        } => by(source, at("shot", position, Some(direction), None)),
        Event::Hit {
            source,
            enemy,
            kind,
            position,
            direction,
            damage,
            ..
        } => by(
            source,
            at(
                "hit",
                position,
                Some(direction),
                Some(Detail::Hit {
                    enemy,
                    kind: &config.enemy(kind).id,
                    damage,
                }),
            ),
        ),
        Event::Blast {
            source,
            position,
            radius,
        } => by(
            source,
            at("blast", position, None, Some(Detail::Blast { radius })),
        ),
        Event::Kill {
            source,
            enemy,
            kind,
            position,
            ..
        } => by(source, at("kill", position, None, who(enemy, kind))),
        Event::Leak {
            enemy,
            kind,
            position,
            ..
        } => at("leak", position, None, who(enemy, kind)),
        Event::Teleport {
            traveller,
            from,
            to,
            direction,
            ..
        } => at(
            "teleport",
            to,
            Some(direction),
            Some(Detail::Teleport {
                traveller: format!("{traveller:?}").to_lowercase(),
                from,
            }),
        ),
        Event::Refused(refusal) => Line {
            event: "refused",
            detail: Some(Detail::Refused {
                reason: refusal.to_string(),
            }),
            ..Line::default()
        },
        Event::WaveStarted { wave, .. } => Line {
            event: "wave",
            detail: Some(Detail::Wave { wave }),
            ..Line::default()
        },
        _ => return None,
    })
}
