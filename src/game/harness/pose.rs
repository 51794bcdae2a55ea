//! Sets the controls as a player would have them, for a picture that is the same each time.

use bevy::prelude::*;
use bevy_hanabi::ParticleEffect;

use crate::game::controls::{Controls, Posed, Posing, Throw};
use crate::game::input::{Aim, PlayerInput};
use crate::game::options::{Options, Pose};
use crate::game::schedule::Frame;
use crate::game::session::Session;

pub(super) fn plugin(app: &mut App) {
    if app.world().resource::<Options>().job.is_some() {
        app.add_systems(Update, (hold.in_set(Posing), draw_sling.in_set(Posed)));
        app.add_systems(Update, hide.after(Frame::Present));
    }
}

fn hold(options: Res<Options>, mut controls: ResMut<Controls>, mut input: ResMut<PlayerInput>) {
    let Pose {
        build_view,
        debug,
        holding,
        selected,
        portal_gun,
        point,
        ..
    } = options.pose;
    *controls = Controls {
        build_view,
        debug,
        holding,
        selected,
        portal_gun,
        ..default()
    };
    *input = default();
    input.aim = point.map(|ground| Aim {
        ground,
        ..default()
    });
}

fn draw_sling(options: Res<Options>, session: Res<Session>, mut controls: ResMut<Controls>) {
    controls.throw = options.pose.pull.map(|pull| Throw {
        pull,
        path: session.game().preview_sling(pull),
    });
}

fn hide(
    options: Res<Options>,
    mut shown: Query<(&mut Visibility, Has<Node>, Has<ParticleEffect>)>,
) {
    for (mut visibility, is_interface, is_particles) in &mut shown {
        if (is_interface && options.pose.hide_interface)
            || (is_particles && options.pose.hide_particles)
        {
            visibility.set_if_neq(Visibility::Hidden);
        }
    }
}
