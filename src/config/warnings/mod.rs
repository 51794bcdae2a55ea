//! Legal nonsense: values that load, and are unlikely to be what was meant.

mod names;
mod weapons;
mod words;

use std::collections::{BTreeMap, BTreeSet};

use toml::Value;
use weapons::can_hit;

use super::{Config, EnemyDef, Finding, Findings, Folder, Key, Level};
use crate::abilities::AbilityKind;

/// Something doubtful: the path of its key within a definition, and why.
type Doubt = (String, String);

fn doubts<const N: usize>(
    checks: [(bool, &str, String); N],
) -> impl Iterator<Item = Doubt> + use<N> {
    checks
        .map(|(holds, path, message)| holds.then(|| (path.to_owned(), message)))
        .into_iter()
        .flatten()
}

fn under(key: &Key, (path, message): Doubt) -> Finding {
    Finding::warning(key.join(Key::parse(&path)), message)
}

impl Config {
    /// `exists` says whether the path of a model, an icon or a sound can be found.
    pub fn warnings(&self, exists: impl Fn(&str) -> bool) -> Findings {
        let hero = &self.game.hero;
        let stars = self.game.stars;
        let game = doubts([(
            stars.two > stars.three,
            "stars.two",
            "two stars take more lives than three".into(),
        )]);
        let mut findings: Findings = game.map(|doubt| under(&Key::default(), doubt)).collect();
        findings.extend(
            weapons::of_gun(&hero.projectile, &hero.recoil, hero.fire_range)
                .map(|doubt| under(&Key::parse("hero"), doubt)),
        );
        for turret in &self.turrets {
            // A doubt about one tier is inherited by the next, and is told once.
            let mut told = BTreeSet::new();
            for index in 0..turret.tiers.len() {
                let all = weapons::of_tier(turret, index).into_iter();
                findings.extend(
                    all.filter(|doubt| told.insert(doubt.clone()))
                        .map(|doubt| under(&turret.key(index), doubt)),
                );
            }
        }
        for enemy in &self.enemies {
            findings.extend(
                self.enemy_doubts(enemy)
                    .map(|doubt| under(&Folder::Enemies.key(&enemy.id), doubt)),
            );
        }
        for level in self.levels.values() {
            let all = self.level_doubts(level).chain(self.wave_doubts(level));
            findings.extend(all.map(|doubt| under(&Folder::Levels.key(&level.id), doubt)));
        }
        let values = self.values();
        findings.extend(self.repeated_names(&values));
        findings.extend(self.unmatched_words(&values));
        findings.extend(Self::missing_assets(values, exists));
        findings
    }

    /// Each is told once, where it is first named.
    fn missing_assets(
        values: BTreeMap<Key, Value>,
        exists: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = Finding> {
        let mut told = BTreeSet::new();
        values.into_iter().filter_map(move |(key, value)| {
            let parts: Vec<&str> = key.0.iter().map(String::as_str).collect();
            let is_asset = matches!(
                parts[..],
                [.., "model" | "icon" | "sound"] | ["themes", _, "models", ..]
            );
            let path = value
                .as_str()
                .filter(|path| is_asset && !exists(path) && told.insert(path.to_string()))?;
            Some(Finding::warning(
                key,
                format!("`{path}` is neither in the config folder nor built in"),
            ))
        })
    }

    fn enemy_doubts(&self, enemy: &EnemyDef) -> impl Iterator<Item = Doubt> {
        let safe = enemy.flies() && !self.turrets.iter().any(|turret| can_hit(turret, enemy));
        doubts([(
            safe,
            "altitude",
            format!("no turret can hit a flyer {} m up", enemy.altitude),
        )])
    }

    fn level_doubts(&self, level: &Level) -> impl Iterator<Item = Doubt> {
        let def = &level.def;
        let cheapest = self
            .arsenal(level)
            .into_iter()
            .map(|kind| self.turret(kind).base().cost)
            .min();
        let rival = self.levels.values().find(|other| {
            other.id < level.id && def.order.is_some() && other.def.order == def.order
        });
        let used = |gate: u8| {
            def.waves
                .iter()
                .flat_map(|wave| &wave.groups)
                .any(|group| group.gate == u32::from(gate))
        };
        let idle_gate = level
            .map
            .gates
            .keys()
            .find(|&&gate| !level.is_sandbox() && !used(gate));
        let poor = cheapest.filter(|&cost| cost > def.credits && !level.is_sandbox());
        doubts([
            (
                cheapest.is_none(),
                "order",
                "no turret is unlocked on this level".into(),
            ),
            (
                poor.is_some(),
                "credits",
                format!(
                    "this buys no turret: the cheapest here costs {}",
                    poor.unwrap_or(0)
                ),
            ),
            (
                rival.is_some(),
                "order",
                format!(
                    "the level `{}` has the same `order`",
                    rival.map_or("", |other| &other.id)
                ),
            ),
            (
                idle_gate.is_some(),
                "map",
                format!("no wave comes from gate {}", idle_gate.unwrap_or(&0)),
            ),
            (
                !level.map.cells().any(|cell| level.map.is_buildable(cell)),
                "map",
                "no cell can be built on".into(),
            ),
        ])
    }

    fn wave_doubts(&self, level: &Level) -> Vec<Doubt> {
        let mut found = Vec::new();
        let mut seen = BTreeSet::new();
        for (w, wave) in level.def.waves.iter().enumerate() {
            for (g, group) in wave.groups.iter().enumerate() {
                let Some(enemy) = self.enemy_kind(&group.enemy).map(|kind| self.enemy(kind)) else {
                    continue;
                };
                let first = seen.insert(&enemy.id);
                let safe = first
                    && !self
                        .turrets
                        .iter()
                        .any(|turret| level.allows(turret) && can_hit(turret, enemy));
                let has_stealth = enemy
                    .form(0)
                    .abilities
                    .iter()
                    .any(|ability| ability.kind() == AbilityKind::Stealth);
                let mut tiers = self
                    .turrets
                    .iter()
                    .filter(|turret| level.allows(turret))
                    .flat_map(|turret| &turret.tiers);
                let is_unseen = first
                    && has_stealth
                    && tiers.all(|tier| tier.detection == 0.0 || !level.unlocks(tier));
                let group_doubts = doubts([
                    (
                        is_unseen,
                        "enemy",
                        format!(
                            "no turret that is unlocked on this level can detect `{}`",
                            enemy.id
                        ),
                    ),
                    (group.count == 0, "count", "this group sends nothing".into()),
                    (
                        safe,
                        "enemy",
                        format!(
                            "no turret that is unlocked on this level can hit `{}`",
                            enemy.id
                        ),
                    ),
                    (
                        first && enemy.speed == 0.0,
                        "enemy",
                        format!(
                            "`{}` never moves, so this wave lasts until it is killed",
                            enemy.id
                        ),
                    ),
                ]);
                found.extend(
                    group_doubts
                        .map(|(path, message)| (format!("waves.{w}.groups.{g}.{path}"), message)),
                );
            }
        }
        found
    }
}
