//! Which look each weapon and status has, with every part filled in.

use std::{
    iter,
    sync::{Arc, LazyLock, OnceLock},
};

use super::{
    Config, EffectDef, Finding, Findings, Folder, IdMap, Key, LookDef, ProjectileDef,
    ProjectileKind, Rgb, Sources, StatusKind, Tint, Tracer, TurretKind, Weapon, same_id,
};

/// A blast above this height, in metres, is among the flyers.
const AIRBORNE: f32 = 2.0;

/// Any config can name these, a stored one that has no files of its own for them included.
static BUILT_IN: LazyLock<IdMap<LookDef>> = LazyLock::new(|| {
    let sources = Sources::built_in();
    let read = |id: &str| {
        let look = toml::from_str(&sources.files[&Folder::Looks.file(id)].text);
        (id.to_owned(), look.expect("the built-in looks are valid"))
    };
    sources.ids(Folder::Looks).map(read).collect()
});

/// The parts of a [`LookDef`], each from the first file that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub color: Option<Rgb>,
    pub tracer: Option<Tracer>,
    pub muzzle: Arc<EffectDef>,
    pub impact: Arc<EffectDef>,
    pub hit: Arc<EffectDef>,
    pub blast: Arc<EffectDef>,
    pub air_blast: Arc<EffectDef>,
    pub trail: Arc<EffectDef>,
    pub tint: Option<Tint>,
}

impl Look {
    pub fn blast_at(&self, height: f32) -> &Arc<EffectDef> {
        if height > AIRBORNE {
            &self.air_blast
        } else {
            &self.blast
        }
    }
}

/// A config's `looks/` folder.
#[derive(Clone, Debug)]
pub struct Looks {
    pub files: IdMap<LookDef>,
    /// Worked out on first use, which a headless match never makes.
    assigned: OnceLock<Assigned>,
}

#[derive(Clone, Debug)]
struct Assigned {
    plain: Look,
    hero: Look,
    sling: Look,
    /// By kind, and then by tier.
    turrets: Vec<Vec<Look>>,
    statuses: Vec<Look>,
}

impl Looks {
    pub(super) fn new(files: IdMap<LookDef>, findings: &mut Findings) -> Self {
        let looks = Self {
            files,
            assigned: OnceLock::new(),
        };
        for (id, look) in &looks.files {
            let mut ancestors = looks.ancestry(id);
            if ancestors.any(|other| other.like.as_ref().is_some_and(|like| same_id(like, id))) {
                let like = look.like.as_deref().unwrap_or_default();
                let message = format!("`{id}` is like itself: `{like}` leads back to it");
                findings.push(Finding::error(Folder::Looks.key(id).at("like"), message));
            }
        }
        looks
    }

    /// Notes a look that has no file and is not built in.
    pub(super) fn expect(id: Option<&str>, sources: &Sources, key: Key, findings: &mut Findings) {
        let is_known =
            |id: &&str| sources.id(Folder::Looks, id).is_some() || BUILT_IN.contains_key(id);
        if let Some(id) = id.filter(|id| !is_known(id)) {
            let built_in = BUILT_IN.keys().map(String::as_str);
            let own = sources.ids(Folder::Looks);
            let known = built_in.chain(own.filter(|id| !BUILT_IN.contains_key(id)));
            findings.push(Finding::unknown(key, "look", id, known));
        }
    }

    /// A look, then the one that it is like, and so on. It ends even if they go round in a circle.
    fn ancestry(&self, id: &str) -> impl Iterator<Item = &LookDef> {
        let get = |id: &str| self.files.get(id).or_else(|| BUILT_IN.get(id));
        iter::successors(get(id), move |look| get(look.like.as_ref()?))
            .take(self.files.len() + BUILT_IN.len())
    }

    fn resolve(&self, named: Option<&str>, default: &str) -> Look {
        let ids = named.into_iter().chain([default]);
        let files: Vec<_> = ids.flat_map(|id| self.ancestry(id)).collect();
        let effect = |part: fn(&LookDef) -> Option<&EffectDef>| {
            let found = files.iter().find_map(|look| part(look));
            Arc::new(found.cloned().unwrap_or_default())
        };
        Look {
            color: files.iter().find_map(|look| look.color),
            tracer: files.iter().find_map(|look| look.tracer),
            muzzle: effect(|look| look.muzzle.as_ref()),
            impact: effect(|look| look.impact.as_ref()),
            hit: effect(|look| look.hit.as_ref().or(look.impact.as_ref())),
            blast: effect(|look| look.blast.as_ref()),
            air_blast: effect(|look| look.air_blast.as_ref().or(look.blast.as_ref())),
            trail: effect(|look| look.trail.as_ref()),
            tint: files.iter().find_map(|look| look.tint),
        }
    }

    fn of_weapon(&self, named: Option<&str>, weapon: Option<Weapon>) -> Look {
        match weapon {
            Some(Weapon::Projectile(shot)) => self.of_projectile(named, shot),
            Some(other) => self.resolve(named, other.table()),
            None => self.resolve(named, "plain"),
        }
    }

    fn of_projectile(&self, named: Option<&str>, shot: &ProjectileDef) -> Look {
        let default = match shot.kind {
            ProjectileKind::Linear => "plain",
            ProjectileKind::Parabolic => "parabolic",
            ProjectileKind::Boomerang => "boomerang",
        };
        let look = self.resolve(named, default);
        Look {
            color: shot.color.or(look.color),
            ..look
        }
    }
}

impl Config {
    pub fn turret_look(&self, kind: TurretKind, tier: usize) -> Option<&Look> {
        let tiers = self.assigned_looks().turrets.get(usize::from(kind.0))?;
        tiers.get(tier)
    }

    pub fn hero_look(&self) -> &Look {
        &self.assigned_looks().hero
    }

    pub fn sling_look(&self) -> &Look {
        &self.assigned_looks().sling
    }

    pub fn status_look(&self, kind: StatusKind) -> Option<&Look> {
        self.assigned_looks().statuses.get(usize::from(kind.0))
    }

    /// The look `plain`, whose sparks and explosion also serve for what is no weapon.
    pub fn plain_look(&self) -> &Look {
        &self.assigned_looks().plain
    }

    fn assigned_looks(&self) -> &Assigned {
        let looks = &self.looks;
        looks.assigned.get_or_init(|| {
            let hero = &self.game.hero;
            let turrets = self.turrets.iter().map(|turret| {
                let tiers = turret.tiers.iter();
                tiers
                    .map(|tier| looks.of_weapon(tier.look.as_deref(), tier.weapon()))
                    .collect()
            });
            let statuses = self.statuses.iter();
            Assigned {
                plain: looks.resolve(None, "plain"),
                hero: looks.of_projectile(hero.look.as_deref(), &hero.projectile),
                sling: looks.resolve(self.game.sling.look.as_deref(), "sling"),
                turrets: turrets.collect(),
                statuses: statuses
                    .map(|status| looks.resolve(status.look.as_deref(), "status"))
                    .collect(),
            }
        })
    }
}
