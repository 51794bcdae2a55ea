//! The siege in the usual design: every enemy is a kinematic Rapier collider, and scans and bullets
//! are Rapier queries.
//!
//! It does less than the game: it has no routes, spacing, walls, leading or damage.

use bevy::{prelude::*, time::TimePlugin};
use bevy_rapier3d::prelude::*;
use enfilade::{
    config::{DT, Map},
    sim::{lift, ticks},
};

use crate::siege::*;

const ENEMY: CollisionGroups = CollisionGroups::new(Group::GROUP_1, Group::GROUP_2);
const SHOT: CollisionGroups = CollisionGroups::new(Group::GROUP_2, Group::GROUP_1);

#[derive(Component)]
struct Sentry {
    at: Vec3,
    head: Quat,
    reload: u32,
}

struct Bullet {
    at: Vec3,
    direction: Vec3,
    ticks_left: u32,
}

#[derive(Resource, Default)]
struct Bullets {
    flying: Vec<Bullet>,
    hits: u64,
}

pub fn start(siege: &Siege) -> App {
    let mut app = App::new();
    let setup = siege.setup();
    app.insert_resource(TimestepMode::Fixed {
        dt: DT,
        substeps: 1,
    })
    .init_resource::<Bullets>()
    .add_plugins((
        TaskPoolPlugin::default(),
        TimePlugin,
        TransformPlugin,
        RapierPhysicsPlugin::<NoUserData>::default(),
    ))
    .add_systems(Update, (walk, engage, fly).chain());
    for enemy in setup.enemies {
        let place = Transform::from_translation(lift(enemy.at, WALKER_RADIUS));
        app.world_mut().spawn((
            place,
            RigidBody::KinematicPositionBased,
            Collider::ball(WALKER_RADIUS),
            ENEMY,
        ));
    }
    for turret in setup.turrets {
        app.world_mut().spawn(Sentry {
            at: lift(Map::centre(turret.cell), WALKER_RADIUS),
            head: Quat::IDENTITY,
            reload: 0,
        });
    }
    app.finish();
    app.cleanup();
    app
}

pub fn hits(app: &App) -> u64 {
    app.world().resource::<Bullets>().hits
}

fn walk(mut enemies: Query<&mut Transform, With<Collider>>) {
    enemies
        .iter_mut()
        .for_each(|mut enemy| enemy.translation.x += WALKER_SPEED * DT);
}

fn engage(
    rapier: ReadRapierContext,
    mut sentries: Query<&mut Sentry>,
    enemies: Query<&Transform>,
    mut bullets: ResMut<Bullets>,
) -> Result {
    let rapier = rapier.single()?;
    let filter = QueryFilter::new().groups(SHOT);
    let sphere = Collider::ball(SCAN_RANGE);
    for mut sentry in &mut sentries {
        let at = sentry.at;
        let mut nearest = None::<Vec3>;
        rapier.intersect_shape(at, Quat::IDENTITY, &*sphere.raw, filter, |entity| {
            let found = enemies.get(entity).map(|enemy| enemy.translation - at).ok();
            nearest = found
                .filter(|found| {
                    nearest.is_none_or(|best| found.length_squared() < best.length_squared())
                })
                .or(nearest);
            true
        });
        sentry.reload = sentry.reload.saturating_sub(1);
        let Some(to) = nearest else { continue };
        sentry.head = sentry.head.rotate_towards(
            Quat::from_rotation_y(ops::atan2(-to.x, -to.z)),
            TURN_SPEED.to_radians() * DT,
        );
        let direction = sentry.head * Vec3::NEG_Z;
        if sentry.reload == 0
            && rapier
                .cast_ray(at, direction, FIRE_RANGE, true, filter)
                .is_some()
        {
            sentry.reload = ticks(FIRE_INTERVAL.into());
            bullets.flying.push(Bullet {
                at,
                direction,
                ticks_left: ticks(BULLET_LIFETIME.into()),
            });
        }
    }
    Ok(())
}

fn fly(rapier: ReadRapierContext, bullets: ResMut<Bullets>) -> Result {
    let rapier = rapier.single()?;
    let Bullets { flying, hits } = bullets.into_inner();
    flying.retain_mut(|bullet| {
        let hit = rapier
            .cast_ray(
                bullet.at,
                bullet.direction,
                BULLET_SPEED * DT,
                true,
                QueryFilter::new().groups(SHOT),
            )
            .is_some();
        *hits += u64::from(hit);
        bullet.at += bullet.direction * BULLET_SPEED * DT;
        bullet.ticks_left -= 1;
        !hit && bullet.ticks_left > 0
    });
    Ok(())
}
