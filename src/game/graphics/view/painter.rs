//! The drawing helpers that the view's systems share.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::shapes::Shapes;
use crate::config::{AssetPath, Cell, Map, Tile};
use crate::game::graphics::models::{Model, Models, Role};
use crate::game::graphics::palette::Palette;
use crate::game::graphics::render::{Canvas, Instance, MeshId, Style};
use crate::game::platform::assets::AssetFiles;

/// Marks lie this far above the ground, so that they do not flicker through it.
pub const LIFT: f32 = 0.03;

pub const SHADOW: LinearRgba = LinearRgba::new(0.01, 0.01, 0.04, 0.55);

/// Auras, and cells that are to change.
pub const GOLD: LinearRgba = LinearRgba::rgb(1.0, 0.8, 0.08);

#[derive(SystemParam)]
pub struct Painter<'w> {
    pub canvas: ResMut<'w, Canvas>,
    pub shapes: Res<'w, Shapes>,
    pub palette: Res<'w, Palette>,
    models: ResMut<'w, Models>,
    files: Res<'w, AssetFiles>,
}

pub fn on_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, LIFT, point.y)
}

/// Where a mark lies on the middle of a cell, whatever stands there.
pub fn on_top_of(map: &Map, cell: Cell) -> Vec3 {
    on_ground(Map::centre(cell)) + Vec3::Y * map.tile(cell).map_or(0.0, Tile::height)
}

/// The turn about the vertical that points a model, whose front is -Z, along `direction`.
pub fn facing(direction: Vec2) -> Quat {
    Quat::from_rotation_y(f32::atan2(-direction.x, -direction.y))
}

/// The same colour, brighter or dimmer, with its opacity unchanged.
pub fn brighter(colour: LinearRgba, times: f32) -> LinearRgba {
    (colour * times).with_alpha(colour.alpha)
}

impl Painter<'_> {
    pub fn model<'a>(&mut self, path: impl Into<Option<&'a AssetPath>>, role: Role) -> Model {
        self.models.get(
            path.into().map_or("", AssetPath::as_str),
            role,
            &self.files,
            &mut self.canvas,
        )
    }

    pub fn seconds(&self) -> f32 {
        self.canvas.lighting.seconds
    }

    #[inline]
    pub fn draw(&mut self, style: Style, mesh: MeshId, instance: Instance) {
        self.canvas.draw(style, mesh, instance);
    }

    /// A blob shadow under something `height` up, where there is no shadow map.
    #[inline]
    pub fn blob(&mut self, at: Vec2, height: f32, radius: f32) {
        if self.canvas.shadow_map.is_none() {
            let sun = self.canvas.lighting.to_sun;
            let centre = at - sun.xz() / sun.y * height.min(1.0) * 0.55;
            self.draw(
                Style::Soft,
                self.shapes.square,
                Instance::at(on_ground(centre))
                    .sized(radius)
                    .tinted(SHADOW)
                    .with(1.2, 0.0),
            );
        }
    }

    /// A pool of light on the ground.
    pub fn pool(&mut self, at: Vec2, radius: f32, colour: LinearRgba) {
        self.draw(
            Style::Soft,
            self.shapes.square,
            Instance::at(on_ground(at))
                .sized(radius)
                .tinted(colour)
                .with(0.0, 0.45),
        );
    }

    /// A round glow in the air, facing the camera.
    pub fn spark(&mut self, at: Vec3, radius: f32, colour: LinearRgba, hardness: f32) {
        self.draw(
            Style::Spark,
            self.shapes.square,
            self.billboard(at)
                .sized(radius)
                .tinted(colour)
                .with(hardness, 0.6),
        );
    }

    /// A solid dot that nothing hides.
    pub fn dot(&mut self, at: Vec3, radius: f32, colour: LinearRgba) {
        self.draw(
            Style::Overlay,
            self.shapes.disc,
            self.billboard(at).sized(radius).tinted(colour),
        );
    }

    fn billboard(&self, at: Vec3) -> Instance {
        Instance::at(at).turned(Quat::from_rotation_arc(
            Vec3::Y,
            (self.canvas.lighting.eye - at).normalize_or(Vec3::Y),
        ))
    }

    pub fn ring(
        &mut self,
        style: Style,
        centre: Vec3,
        radius: f32,
        width: f32,
        colour: LinearRgba,
    ) {
        self.draw(
            style,
            self.shapes.ring,
            Instance::at(centre)
                .sized(radius)
                .tinted(colour)
                .with(width, 0.0),
        );
    }

    pub fn chevron(
        &mut self,
        style: Style,
        at: Vec3,
        direction: Vec2,
        size: f32,
        colour: LinearRgba,
    ) {
        let chevron = Instance::at(at)
            .turned(facing(direction))
            .sized(size)
            .tinted(colour)
            .with(size * 0.62, 0.0);
        self.draw(style, self.shapes.chevron, chevron);
    }

    /// A line of even colour whose face is turned to the camera.
    pub fn line(&mut self, style: Style, ends: [Vec3; 2], width: f32, colour: LinearRgba) {
        let line = self.between(ends).tinted(colour).with(width, 0.0);
        self.draw(style, self.shapes.line, line);
    }

    /// A glowing line with a colour for each end.
    pub fn streak(&mut self, ends: [Vec3; 2], width: f32, colours: [LinearRgba; 2]) {
        let streak = self
            .between(ends)
            .tinted(colours[0])
            .washed(colours[1])
            .with(width, 0.0);
        self.draw(Style::Beam, self.shapes.streak, streak);
    }

    fn between(&self, [from, to]: [Vec3; 2]) -> Instance {
        let turn = Transform::IDENTITY
            .looking_to(to - from, self.canvas.lighting.eye - from)
            .rotation;
        Instance::at(from).turned(turn).sized(from.distance(to))
    }
}
