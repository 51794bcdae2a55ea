//! Models by path, read once and put on the canvas. One that cannot be used is reported and gets a
//! stand-in.

mod gltf;
mod stand_in;

use std::collections::HashMap;
use std::path::Path;

use bevy::prelude::*;

use super::render::{Canvas, Geometry, MeshId};
use crate::config::{AssetPath, Config, Theme, TierDef, Weapon};
use crate::game::platform::assets::AssetFiles;
use crate::game::platform::panics;

/// The glTF nodes that the game moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    Base,
    Head,
    Muzzle,
    LeftLeg,
    RightLeg,
}

impl Joint {
    const ALL: [Self; 5] = [
        Self::Base,
        Self::Head,
        Self::Muzzle,
        Self::LeftLeg,
        Self::RightLeg,
    ];

    fn name(self) -> &'static str {
        ["base", "head", "muzzle", "leg_l", "leg_r"][self as usize]
    }
}

/// What a model is for, which decides the nodes it needs and its stand-in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Turret,
    /// A turret that never turns: one with a pulse, or with no weapon.
    Tower,
    Trap,
    Hero,
    Core,
    Enemy,
    Shot,
    Wall,
    Prop,
}

impl Role {
    pub fn of_turret(tier: &TierDef) -> Self {
        match tier.weapon() {
            Some(Weapon::Projectile(_) | Weapon::Beam(_)) => Self::Turret,
            Some(Weapon::Trap(_)) => Self::Trap,
            Some(Weapon::Pulse(_)) | None => Self::Tower,
        }
    }

    fn needs(self) -> &'static [Joint] {
        match self {
            Self::Turret | Self::Hero => &[Joint::Base, Joint::Head, Joint::Muzzle],
            Self::Core => &[Joint::Base, Joint::Head],
            Self::Tower | Self::Trap | Self::Enemy | Self::Shot | Self::Wall | Self::Prop => &[],
        }
    }
}

/// A mesh whose origin is its pivot, and where in the model that pivot is.
#[derive(Clone, Copy)]
pub struct Part {
    pub mesh: MeshId,
    pub pivot: Vec3,
}

#[derive(Clone, Copy)]
pub struct Model {
    parts: [Option<Part>; Joint::ALL.len()],
    /// Every part at rest, as one mesh.
    pub whole: MeshId,
    pub size: Vec3,
    /// From the muzzle's pivot to its tip.
    pub barrel: f32,
}

impl Model {
    pub fn part(&self, joint: Joint) -> Option<Part> {
        self.parts[joint as usize]
    }
}

#[derive(Resource, Default)]
pub struct Models {
    loaded: HashMap<Role, HashMap<String, Model>>,
    /// One sentence for each model that could not be used, until the interface takes it to show.
    pub problems: Vec<String>,
}

impl Models {
    /// The model at `path`; the empty path is the stand-in.
    pub fn get(
        &mut self,
        path: &str,
        role: Role,
        files: &AssetFiles,
        canvas: &mut Canvas,
    ) -> Model {
        let loaded = self.loaded.entry(role).or_default();
        if let Some(&model) = loaded.get(path) {
            return model;
        }
        let pieces = read(path, role, files).unwrap_or_else(|cause| {
            let problem =
                format!("The model {path} cannot be used: {cause}. A stand-in takes its place.");
            warn!("{problem}");
            self.problems.push(problem);
            stand_in::pieces(role)
        });
        *loaded
            .entry(path.into())
            .or_insert(assemble(&pieces, role, canvas))
    }
}

fn read(path: &str, role: Role, files: &AssetFiles) -> Result<gltf::Pieces, String> {
    if path.is_empty() {
        return Ok(stand_in::pieces(role));
    }
    let bytes = files
        .read(Path::new(path))
        .ok_or("there is no such file in the config folder or among the built-in assets")?;
    let pieces = panics::catch(|_| true, || gltf::read(&bytes)).map_err(|_| "it is damaged")??;
    match role
        .needs()
        .iter()
        .find(|&&joint| pieces[joint as usize].pivot.is_none())
    {
        Some(joint) => Err(format!("it has no node named `{}`", joint.name())),
        None => Ok(pieces),
    }
}

fn assemble(pieces: &gltf::Pieces, role: Role, canvas: &mut Canvas) -> Model {
    let mut whole = Geometry::default();
    pieces
        .iter()
        .for_each(|piece| whole.append(&piece.geometry, Mat4::IDENTITY));
    let size = whole
        .vertices
        .iter()
        .map(|vertex| vertex.position.abs() * Vec3::new(2.0, 1.0, 2.0))
        .fold(Vec3::ZERO, Vec3::max);
    let muzzle = &pieces[Joint::Muzzle as usize];
    let barrel = muzzle
        .geometry
        .vertices
        .iter()
        .map(|vertex| muzzle.pivot.unwrap_or_default().z - vertex.position.z);
    let parts = pieces.each_ref().map(|piece| {
        let pivot = piece.pivot.filter(|_| !role.needs().is_empty())?;
        Some(Part {
            mesh: canvas.add_mesh(piece.geometry.moved(-pivot)),
            pivot,
        })
    });
    Model {
        parts,
        whole: canvas.add_mesh(whole),
        size,
        barrel: barrel.fold(0.0, f32::max),
    }
}

/// Every model that a config names.
pub fn named_by(config: &Config) -> Vec<(&AssetPath, Role)> {
    let hero = &config.game.hero;
    let tiers = config.turrets.iter().flat_map(|turret| &turret.tiers);
    let mut optional = vec![
        (&hero.model, Role::Hero),
        (&hero.projectile.model, Role::Shot),
        (&config.game.sling.model, Role::Shot),
    ];
    optional.extend(tiers.flat_map(|tier| {
        tier.projectile
            .iter()
            .map(|shot| (&shot.model, Role::Shot))
            .chain([(&tier.model, Role::of_turret(tier))])
    }));
    optional.extend(
        config
            .enemies
            .iter()
            .flat_map(|enemy| &enemy.forms)
            .map(|form| (&form.model, Role::Enemy)),
    );
    let mut named: Vec<_> = optional
        .into_iter()
        .filter_map(|(path, role)| Some((path.as_ref()?, role)))
        .collect();
    for Theme { models, .. } in config.themes.values() {
        named.extend([
            (&models.wall, Role::Wall),
            (&models.panel, Role::Wall),
            (&models.core, Role::Core),
        ]);
        let lists = [
            &models.props,
            &models.landmarks,
            &models.scrub,
            &models.faces,
            &models.roofs,
            &models.growth,
            &models.litter,
        ];
        let props = [&models.barrier, &models.gate]
            .into_iter()
            .chain(&models.lamp)
            .chain(lists.into_iter().flatten());
        named.extend(props.map(|path| (path, Role::Prop)));
    }
    named
}
