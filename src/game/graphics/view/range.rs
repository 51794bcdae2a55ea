//! The ground that a selected or planned turret covers, as walls cut it short and as portals carry
//! it on.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::*;

use super::painter::{Painter, brighter, on_ground};
use super::shapes::{CRISP, strip};
use super::support;
use crate::config::{Cell, Config, Map, TierDef};
use crate::game::controls::Controls;
use crate::game::graphics::palette::Palette;
use crate::game::graphics::render::{Canvas, Geometry, Instance, MeshId, Style, Vertex};
use crate::game::session::{MatchStarted, Session};
use crate::sim::{Match, Portal, PortalColor, PortalLink, lift};

const RAYS_ALL_ROUND: u32 = 240;
const RAYS_THROUGH_A_PORTAL: u32 = 40;
/// Cover is shown for an enemy whose middle is this high.
const HEIGHT: f32 = 0.5;

/// All that the shape depends on, so that it is worked out again only when one of them changes.
#[derive(PartialEq)]
struct Subject {
    cell: Cell,
    tier: TierDef,
    map_changes: usize,
    portals: [Option<Portal>; 2],
    colour: LinearRgba,
}

#[derive(Resource)]
pub(super) struct RangeMesh {
    mesh: MeshId,
    subject: Option<Subject>,
    config: Option<Arc<Config>>,
}

impl FromWorld for RangeMesh {
    fn from_world(world: &mut World) -> Self {
        Self {
            mesh: world.resource_mut::<Canvas>().add_mesh(Geometry::default()),
            subject: None,
            config: None,
        }
    }
}

pub(super) fn draw(
    mut painter: Painter,
    mut range: ResMut<RangeMesh>,
    mut started: MessageReader<MatchStarted>,
    (session, controls): (Res<Session>, Res<Controls>),
) {
    let game = session.game();
    let palette = *painter.palette;
    // An edit to the config may have moved a wall, or resized the portals.
    let last_config = range.config.replace(game.config().clone());
    let is_edited = last_config.is_none_or(|last| !Arc::ptr_eq(&last, game.config()));
    if started.read().count() > 0 || is_edited {
        range.subject = None;
    }
    let planned = controls.plan.as_ref().and_then(|plan| {
        game.config().turrets.get(usize::from(plan.kind.0))?;
        let tier = game.tier(plan.kind, 0);
        let colour = if plan.result.is_ok() {
            palette.friendly
        } else {
            palette.hostile
        };
        game.map()
            .takes(plan.cell, tier)
            .then_some((plan.cell, tier, colour))
    });
    let selected = || {
        game.turret_at(controls.selected?)
            .map(|turret| (turret.cell, game.tier_of(turret), palette.friendly))
    };
    let Some((cell, tier, colour)) = planned.or_else(selected) else {
        return;
    };

    support::rings(&mut painter, cell, tier, true);
    if let Some(trap) = tier.trap.as_ref().filter(|trap| trap.splash > 0.0) {
        painter.ring(
            Style::Paint,
            on_ground(Map::centre(cell)),
            trap.splash,
            0.12,
            colour,
        );
    }
    if tier.range() == 0.0 {
        return;
    }

    let portals = PortalColor::ALL.map(|color| game.portals().get(color));
    let subject = Some(Subject {
        cell,
        tier: tier.clone(),
        map_changes: game.map_changes(),
        portals,
        colour,
    });
    if range.subject != subject {
        range.subject = subject;
        painter
            .canvas
            .replace_mesh(range.mesh, cover(game, cell, tier, colour, &palette));
    }
    painter.draw(
        Style::Paint,
        range.mesh,
        Instance::at(on_ground(Vec2::ZERO)).with(0.12, 0.0),
    );
}

/// The furthest point from `from` along `direction` at which the rules say that the turret could
/// fire.
fn reach(from: Vec2, direction: Vec2, range: f32, covers: impl Fn(Vec3) -> bool) -> Vec2 {
    let mut near = 0.0;
    let mut far = range + 1.0;
    for _ in 0..10 {
        let middle = (near + far) / 2.0;
        if covers(lift(from + direction * middle, HEIGHT)) {
            near = middle
        } else {
            far = middle
        }
    }
    from + direction * near
}

fn cover(
    game: &Match,
    cell: Cell,
    tier: &TierDef,
    colour: LinearRgba,
    palette: &Palette,
) -> Geometry {
    let centre = Map::centre(cell);
    let mut geometry = Geometry::default();
    let all_round = (0..=RAYS_ALL_ROUND).map(|ray| {
        let direction = Vec2::from_angle(TAU * ray as f32 / RAYS_ALL_ROUND as f32);
        [
            centre,
            reach(centre, direction, tier.range(), |point| {
                game.covers(cell, tier, point, None)
            }),
        ]
    });
    let rays: Vec<_> = all_round.collect();
    fan(&mut geometry, &rays, colour, [0.04, 0.24]);
    edge(
        &mut geometry,
        rays.iter().map(|ray| ray[1]).collect(),
        colour,
    );

    for link in game.links() {
        let rays = through(game, cell, tier, &link);
        let (Some(&[first_in, first_out, _]), Some(&[last_in, last_out, _])) =
            (rays.first(), rays.last())
        else {
            continue;
        };
        let [entry, exit] =
            [link.color, link.color.twin()].map(|color| palette.portals[color as usize]);
        fan(
            &mut geometry,
            &[[centre, first_in], [centre, last_in]],
            entry,
            [0.1, 0.45],
        );
        fan(
            &mut geometry,
            &rays.iter().map(|ray| [ray[1], ray[2]]).collect::<Vec<_>>(),
            exit,
            [0.45, 0.25],
        );
        edge(
            &mut geometry,
            [first_out]
                .into_iter()
                .chain(rays.iter().map(|ray| ray[2]))
                .chain([last_out])
                .collect(),
            exit,
        );
    }
    geometry
}

/// For each line of fire through a link: where it goes in, where it comes out, and where it ends.
fn through(game: &Match, cell: Cell, tier: &TierDef, link: &PortalLink) -> Vec<[Vec2; 3]> {
    let ray = |index: u32| {
        let share = index as f32 / RAYS_THROUGH_A_PORTAL as f32 * 2.0 - 1.0;
        let entry = link.entry.point(share * (link.half_width - 0.01), 0.0);
        let exit = link.emerge(lift(entry, 0.0)).xz();
        let direction = link.turn_flat((entry - Map::centre(cell)).try_normalize()?);
        let end = reach(exit, direction, tier.range(), |point| {
            game.covers(cell, tier, point, Some(link))
        });
        (end != exit).then_some([entry, exit, end])
    };
    (0..=RAYS_THROUGH_A_PORTAL).filter_map(ray).collect()
}

/// Fills between neighbouring rays, with an opacity for their starts and one for their ends.
fn fan(geometry: &mut Geometry, rays: &[[Vec2; 2]], colour: LinearRgba, opacities: [f32; 2]) {
    let first = geometry.vertices.len() as u32;
    geometry
        .vertices
        .extend(
            rays.iter()
                .flat_map(|ray| ray.iter().zip(opacities))
                .map(|(&point, opacity)| Vertex {
                    position: lift(point, 0.0),
                    normal: Vec3::ZERO,
                    colour: colour.with_alpha(opacity).to_f32_array(),
                    swing: [0.0; 2],
                }),
        );
    geometry.indices.extend(
        (0..rays.len() as u32 - 1)
            .flat_map(|ray| [0, 1, 2, 1, 3, 2].map(|corner| first + 2 * ray + corner)),
    );
}

fn edge(geometry: &mut Geometry, points: Vec<Vec2>, colour: LinearRgba) {
    for pair in points.windows(2) {
        let side = lift((pair[1] - pair[0]).normalize_or_zero().perp(), 0.0);
        let piece = strip(
            pair.iter().map(|&point| (lift(point, 0.0), side)),
            CRISP,
            brighter(colour, 1.2),
        );
        let first = geometry.vertices.len() as u32;
        geometry.vertices.extend(piece.vertices);
        geometry
            .indices
            .extend(piece.indices.iter().map(|index| first + index));
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;
    use crate::config::{Override, Sources};
    use crate::game::graphics::view::test_world;
    use crate::sim::Command;

    #[test]
    fn the_overlay_follows_an_edit_that_builds_a_wall() {
        let config = |wall: char| {
            let map = format!("1______C\n........\n...{wall}....\nH..{wall}....\n...{wall}....");
            let edits = vec![
                Override::new("levels.workshop.map", map.into()),
                Override::new("levels.workshop.walls", toml::Value::Array(Vec::new())),
            ];
            Arc::new(Sources::built_in().with(edits).load().unwrap())
        };
        let open = config('.');
        let mut world = test_world(&open, &open.levels["workshop"]);
        let cell = Cell::new(2, 3);
        let build = Command::Build {
            kind: "sentry".into(),
            cell,
        };
        world.resource_mut::<Session>().command(build).unwrap();
        world.insert_resource(Controls {
            selected: Some(cell),
            ..default()
        });
        world.init_resource::<Messages<MatchStarted>>();
        world.init_resource::<RangeMesh>();
        let reach_due_east = |world: &mut World| {
            world.run_system_once(draw).unwrap();
            let mesh = world.resource::<RangeMesh>().mesh;
            // The first ray points east, and its second vertex is its end.
            world.resource::<Canvas>().geometry(mesh).vertices[1]
                .position
                .x
        };
        assert!(reach_due_east(&mut world) > 10.0);
        world
            .resource_mut::<Session>()
            .reconfigure(config('#'))
            .unwrap();
        // The wall's west face.
        assert!((reach_due_east(&mut world) - 6.0).abs() < 0.1);
    }
}
