//! Puts the match on the canvas each frame. It only reads the match, and interpolates between
//! ticks.

mod aiming;
mod changes;
mod cover;
mod debug;
mod ends;
mod enemies;
mod falls;
mod flashes;
mod hero;
mod lighting;
mod painter;
mod portals;
mod range;
mod routes;
mod shapes;
mod shots;
mod stage;
mod support;
mod tracers;
mod turrets;

use bevy::prelude::*;
pub use painter::Painter;

use super::models::{self, Models};
use crate::game::schedule::Frame;
use crate::game::session::LoadedConfig;

pub(super) fn plugin(app: &mut App) {
    let setting = (
        read_models.run_if(resource_changed::<LoadedConfig>),
        stage::build,
        lighting::begin,
        stage::draw,
        ends::draw,
    );
    let actors = (
        turrets::draw,
        enemies::draw,
        falls::draw,
        hero::draw,
        shots::draw,
        portals::draw,
    );
    let marks = (
        flashes::draw,
        changes::draw,
        support::draw,
        range::draw,
        routes::draw,
        tracers::draw,
        aiming::draw,
        debug::draw,
    );
    app.init_resource::<Models>()
        .init_resource::<shapes::Shapes>()
        .init_resource::<stage::Stage>()
        .init_resource::<range::RangeMesh>()
        .add_systems(
            Update,
            (setting.chain(), actors.chain(), marks.chain())
                .chain()
                .in_set(Frame::View),
        );
}

/// Reads every model at once, so that a fault is reported at the start and no fight waits for a
/// file.
fn read_models(mut painter: Painter, loaded: Res<LoadedConfig>) {
    for (path, role) in models::named_by(&loaded.config) {
        painter.model(path, role);
    }
}

/// What a [`Painter`] needs, with a match on `level`, and no window.
#[cfg(test)]
fn test_world(
    config: &std::sync::Arc<crate::config::Config>,
    level: &std::sync::Arc<crate::config::Level>,
) -> World {
    use crate::game::graphics::{palette, render::Canvas};
    use crate::game::platform::assets::AssetFiles;
    use crate::game::session::{Play, Session};

    let mut world = World::new();
    let play = Play::level(config.clone(), level, 1);
    world.insert_resource(Session::new(config.clone(), Some(play)));
    world.insert_resource(AssetFiles::new(None));
    world.insert_resource(palette::USUAL);
    world.init_resource::<Canvas>();
    world.init_resource::<Models>();
    world.init_resource::<shapes::Shapes>();
    world
}
