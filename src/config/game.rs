//! `game.toml`: the hero, the camera, the sling, portals, money and difficulty. Its defaults are
//! the built-in file's values.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    AssetPath, CameraDef, Finding, Findings, Folder, Holder, IdMap, Key, ModifierDef,
    ProjectileDef, RecoilDef, Sources, Stat,
};
use crate::defaults::hundredths;

/// The rules that every level shares. A key that is left out keeps its built-in value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GameDef {
    /// The entry of `difficulties` that a match is played at.
    pub difficulty: String,
    /// The difficulties, by name.
    pub difficulties: IdMap<Difficulty>,
    pub hero: HeroDef,
    pub camera: CameraDef,
    pub sling: SlingDef,
    pub portals: PortalsDef,
    pub economy: EconomyDef,
    pub combat: CombatDef,
    pub stars: StarsDef,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    /// Multiplies the health and shields of enemies.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0.01, max = 100))]
    pub health: f32,
    /// Multiplies the credits that a level starts with.
    #[serde(default = "hundredths::<100>")]
    #[schemars(range(min = 0, max = 100))]
    pub credits: f32,
    /// Anything else that it changes.
    #[serde(default)]
    #[schemars(length(max = 100))]
    pub modifiers: Vec<ModifierDef>,
}

impl Difficulty {
    /// `health` and `credits` are the short way to write two modifiers.
    pub fn all_modifiers(&self) -> impl Iterator<Item = ModifierDef> {
        let short = [
            (Stat::Health, self.health),
            (Stat::StartingCredits, self.credits),
        ];
        let short = short.into_iter().filter(|&(_, factor)| factor != 1.0);
        short
            .map(|(stat, factor)| ModifierDef::multiplying(stat, factor))
            .chain(self.modifiers.iter().cloned())
    }
}

/// The hero, and the hero's gun.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HeroDef {
    /// Metres a second.
    #[schemars(range(min = 0, max = 200))]
    pub speed: f32,
    /// Radius of the body, in metres.
    #[schemars(range(min = 0.1, max = 0.9))]
    pub radius: f32,
    /// Damage that it takes to knock the hero out.
    #[schemars(range(min = 1, max = 1e9))]
    pub health: f32,
    /// Health regained each second that nothing strikes.
    #[schemars(range(min = 0, max = 1e9))]
    pub regeneration: f32,
    /// Seconds until a knocked-out hero returns at the core.
    #[schemars(range(min = 0, max = 600))]
    pub return_after: f32,
    /// Height of the gun, in metres.
    #[schemars(range(min = 0.05, max = 2.5))]
    pub muzzle_height: f32,
    /// Metres within which the gun finds an enemy's height, and within which the hero on guard
    /// fires.
    #[schemars(range(min = 0, max = 3000))]
    pub fire_range: f32,
    /// Seconds between shots.
    #[schemars(range(min = 0.001, max = 1e6))]
    pub fire_interval: f32,
    /// A glTF file with the nodes `base`, `head` and `muzzle`.
    pub model: Option<AssetPath>,
    /// An Ogg Vorbis file, played for each shot.
    pub sound: Option<AssetPath>,
    /// The id of its look. With none, it has the default look for its kind of projectile.
    pub look: Option<String>,
    pub projectile: ProjectileDef,
    pub recoil: RecoilDef,
}

/// The sling and its charges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SlingDef {
    /// The longest pull, in metres.
    #[schemars(range(min = 0.01, max = 15))]
    pub max_pull: f32,
    /// Launch speed for each metre of pull.
    #[schemars(range(min = 0.01, max = 100))]
    pub power: f32,
    /// Degrees of elevation.
    #[schemars(range(min = 0, max = 90))]
    pub angle: f32,
    /// Metres above the hero's feet from which a charge leaves.
    #[schemars(range(min = 0.5, max = 10))]
    pub height: f32,
    /// Radius of a charge, in metres.
    #[schemars(range(min = 0.02, max = 0.4))]
    pub radius: f32,
    /// It explodes at the first contact after this many bounces.
    #[schemars(range(max = 100))]
    pub bounces: u32,
    /// The share of its speed into a surface that a bounce keeps.
    #[schemars(range(min = 0, max = 1))]
    pub restitution: f32,
    /// Seconds after which it explodes wherever it is.
    #[schemars(range(min = 0.1, max = 60))]
    pub fuse: f32,
    /// Radius of the blast, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub splash: f32,
    /// Damage to each enemy that the blast touches.
    #[schemars(range(min = 0, max = 1e9))]
    pub damage: f32,
    /// Metres that the blast throws an enemy of mass 1.
    #[schemars(range(min = 0, max = 50))]
    pub knockback: f32,
    /// How many the sling holds.
    #[schemars(range(max = 100))]
    pub charges: u32,
    /// Seconds to regain one.
    #[schemars(range(min = 0.1, max = 3600))]
    pub recharge: f32,
    /// A glTF file with one mesh.
    pub model: Option<AssetPath>,
    /// The id of its look. With none, it has the look `sling`.
    pub look: Option<String>,
}

/// The portal gun and its portals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PortalsDef {
    /// Metres. A narrower panel takes no portal.
    #[schemars(range(min = 0.5, max = 50))]
    pub width: f32,
    /// Metres.
    #[schemars(range(min = 0.5, max = 4))]
    pub height: f32,
    /// Metres from the hero at which the aim line starts.
    #[schemars(range(min = 0, max = 5))]
    pub aim_start: f32,
    /// Length of the aim line, in metres.
    #[schemars(range(min = 1, max = 3000))]
    pub reach: f32,
    /// Seconds before a portal of the same colour can be placed again.
    #[schemars(range(min = 0, max = 600))]
    pub cooldown: f32,
    /// Hops that a shot or a charge can make. One more ends it.
    #[schemars(range(max = 100))]
    pub shot_hops: u32,
    /// Times that one enemy can be knocked through.
    #[schemars(range(max = 100))]
    pub enemy_hops: u32,
}

/// Money and the pace of waves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct EconomyDef {
    /// The share of what was paid that a sale returns once the first wave has started. It is under
    /// 1, so that turning a crowd back and forth by selling and building runs out of money.
    #[schemars(range(min = 0, max = 0.95))]
    pub sale_share: f32,
    /// Seconds before a wave that has no `delay` of its own.
    #[schemars(range(min = 0, max = 3600))]
    pub wave_delay: f32,
    /// Credits for each second of delay that an early call skips.
    #[schemars(range(min = 0, max = 10_000))]
    pub early_bonus: f32,
}

/// Rules that every turret and enemy follows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CombatDef {
    /// The share of a hit that gets through any armour.
    #[schemars(range(min = 0, max = 1))]
    pub armor_floor: f32,
    /// Metres that one enemy can be knocked back in all, so that no wave is held for ever.
    #[schemars(range(min = 0, max = 1000))]
    pub knockback_limit: f32,
    /// Metres a second at which a knocked enemy slides.
    #[schemars(range(min = 1, max = 100))]
    pub knockback_speed: f32,
    /// Seconds after a stun during which a turret cannot be stunned again.
    #[schemars(range(min = 0, max = 600))]
    pub stun_immunity: f32,
    /// How much nearer, stronger or weaker, as a share, another enemy must be to take a turret off
    /// its target. For `first` and `last` it is a share of the turret's range. It counts double
    /// until the turret has fired at that target, and then the turret does not change again before
    /// it has fired at the new one.
    #[schemars(range(min = 0, max = 0.45))]
    pub retarget_margin: f32,
    /// Seconds in all that statuses can hold one enemy below a tenth of its speed, so that no wave
    /// is held for ever.
    #[schemars(range(min = 0, max = 3600))]
    pub freeze_limit: f32,
    /// The id of the status that a weapon's `slow` gives, at the strength `amount`.
    pub slow_status: String,
    /// The id of the status that a weapon's `burn` gives, at the strength `damage`.
    pub burn_status: String,
}

impl CombatDef {
    /// What is left of some damage after armour.
    #[inline]
    pub fn through_armor(&self, damage: f64, armor: f64) -> f64 {
        (damage - armor.max(0.0)).max(damage * f64::from(self.armor_floor))
    }
}

/// A victory earns one star, and more for the lives that it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StarsDef {
    /// The share of lives kept that earns two.
    #[schemars(range(min = 0, max = 1))]
    pub two: f32,
    /// The share of lives kept that earns three.
    #[schemars(range(min = 0, max = 1))]
    pub three: f32,
}

impl GameDef {
    pub fn difficulty(&self) -> &Difficulty {
        &self.difficulties[&self.difficulty]
    }

    pub(super) fn check(&self, sources: &Sources, findings: &mut Findings) {
        for (name, id) in [
            ("slow_status", &self.combat.slow_status),
            ("burn_status", &self.combat.burn_status),
        ] {
            sources.expect_id(
                Folder::Statuses,
                "status",
                id,
                Key::parse("combat").at(name),
                findings,
            );
        }
        for (name, difficulty) in &self.difficulties {
            let key = Key::parse("difficulties").at(name);
            ModifierDef::check_all(
                &difficulty.modifiers,
                Holder::Match,
                sources,
                &key,
                findings,
            );
        }
        let hero = &self.hero;
        hero.projectile
            .hit
            .check(sources, &Key::parse("hero.projectile"), findings);
        hero.projectile.check(
            hero.fire_range,
            hero.fire_interval,
            hero.muzzle_height,
            &Key::parse("hero"),
            findings,
        );
        if !self.difficulties.contains_key(&self.difficulty) {
            let known = self.difficulties.keys().map(String::as_str);
            findings.push(Finding::unknown(
                Key::parse("difficulty"),
                "difficulty",
                &self.difficulty,
                known,
            ));
        }
        self.camera.check(findings);
    }
}
