//! Draws the world: systems fill a [`Canvas`] afresh each frame, and one pass draws each mesh on it
//! with one call.
//!
//! Nothing in the world is an entity, so a crowd costs the CPU one [`Instance`] each and a restart
//! has nothing to clean up.

mod canvas;
mod geometry;
mod pass;
mod pipelines;
mod upload;

use bevy::core_pipeline::core_3d::{main_opaque_pass_3d, main_transparent_pass_3d};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};

pub use canvas::{BakedGround, Canvas, Instance, Lighting, MeshId, Style};
pub use geometry::{Geometry, Vertex};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Canvas>();
    app.sub_app_mut(RenderApp)
        .init_resource::<upload::Extracted>()
        .add_systems(RenderStartup, (pipelines::create, upload::create).chain())
        .add_systems(ExtractSchedule, upload::extract)
        .add_systems(
            Render,
            (pipelines::prepare, upload::write).in_set(RenderSystems::PrepareResources),
        )
        .add_systems(
            Core3d,
            pass::draw
                .in_set(Core3dSystems::MainPass)
                .after(main_opaque_pass_3d)
                .before(main_transparent_pass_3d),
        );
}
