//! What to draw this frame: lists of instances, one for each pairing of a style and a mesh.

use std::sync::Arc;

use bevy::prelude::*;
use bytemuck::{Pod, Zeroable};

use super::Geometry;

/// How a mesh is shaded. Styles are drawn in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// A lit block that can hide things. Its values lengthen it each way along X and along Z.
    Wall,
    /// A silhouette, seen only where a wall is in front of it.
    Hidden,
    /// A lit model. Its values are the phase of its stride and its gait.
    Solid,
    /// Its first value is the strength of the seams between cells.
    Ground,
    /// A round blob. Its values are the hardness of its edge and how much it adds light.
    Soft,
    /// Flat colour. Its values are a line's width and how much it adds light.
    Paint,
    /// Its first value is how much it swirls.
    Portal,
    /// A lit model that can be seen through.
    Ghost,
    /// As `Wall`, but faint, and it hides nothing.
    GhostWall,
    /// As `Paint`, for what is in the air.
    Beam,
    /// As `Soft`, for what is in the air.
    Spark,
    /// Its values are the shares of health and shield.
    Bar,
    /// As `Paint`, in front of everything.
    Overlay,
}

impl Style {
    pub const ALL: [Self; 13] = {
        use Style::*;
        [
            Wall, Hidden, Solid, Ground, Soft, Paint, Portal, Ghost, GhostWall, Beam, Spark, Bar,
            Overlay,
        ]
    };

    pub fn casts_shadow(self) -> bool {
        matches!(self, Self::Wall | Self::Solid)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MeshId(pub(super) usize);

/// One copy of a mesh. What `first` and `second` mean depends on the [`Style`].
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Instance {
    pub position: Vec3,
    pub first: f32,
    pub rotation: Quat,
    pub scale: Vec3,
    pub second: f32,
    /// Multiplies the mesh's colours.
    pub tint: LinearRgba,
    /// Replaces a lit model's colour by the share in its alpha.
    pub wash: LinearRgba,
}

impl Instance {
    pub fn at(position: Vec3) -> Self {
        let tint = LinearRgba::WHITE;
        let wash = LinearRgba::NONE;
        Self {
            position,
            first: 0.0,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            second: 0.0,
            tint,
            wash,
        }
    }

    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    pub fn sized(self, size: f32) -> Self {
        self.stretched(Vec3::splat(size))
    }

    pub fn stretched(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    pub fn tinted(self, tint: LinearRgba) -> Self {
        Self { tint, ..self }
    }

    pub fn washed(self, wash: LinearRgba) -> Self {
        Self { wash, ..self }
    }

    pub fn with(self, first: f32, second: f32) -> Self {
        Self {
            first,
            second,
            ..self
        }
    }
}

/// The shader's `Scene`, less the camera's matrix; `assets/shaders/world.wgsl` explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Lighting {
    pub shadow_from_world: Mat4,
    pub eye: Vec3,
    pub seconds: f32,
    pub to_sun: Vec3,
    pub glow: f32,
    pub sun: Vec3,
    pub hostile_shift: f32,
    pub sky: Vec3,
    pub shadow_texel: f32,
    pub bounce: Vec4,
    pub rim: Vec4,
    pub haze: Vec4,
    pub stain: Vec4,
    pub lamp: Vec4,
    pub baked: [Vec2; 2],
    pub field: [Vec2; 2],
}

/// Light and wear worked out once for a level's ground.
pub struct BakedGround {
    pub area: Rect,
    pub size: UVec2,
    /// Sunlight, open sky, wear and lamplight.
    pub texels: Vec<[u8; 4]>,
}

pub(super) struct MeshSlot {
    pub geometry: Arc<Geometry>,
    radius: f32,
    pub instances: [Vec<Instance>; Style::ALL.len()],
}

#[derive(Resource, Default)]
pub struct Canvas {
    pub lighting: Lighting,
    pub ground: Option<Arc<BakedGround>>,
    /// The side of the shadow map in texels, where there is one.
    pub shadow_map: Option<u32>,
    pub(super) slots: Vec<MeshSlot>,
    /// The four sides of the view, facing in, as rows: one product gives a point's distance from
    /// each.
    sides: Mat4,
}

/// How far outside the view a thing may stand and still throw its shadow into it, in metres.
const SHADOW_REACH: f32 = 5.0;

impl Canvas {
    pub fn add_mesh(&mut self, geometry: Geometry) -> MeshId {
        self.slots.push(MeshSlot {
            radius: geometry.radius(),
            geometry: Arc::new(geometry),
            instances: default(),
        });
        MeshId(self.slots.len() - 1)
    }

    pub fn replace_mesh(&mut self, mesh: MeshId, geometry: Geometry) {
        let slot = &mut self.slots[mesh.0];
        slot.radius = geometry.radius();
        slot.geometry = Arc::new(geometry);
    }

    pub fn mesh_count(&self) -> usize {
        self.slots.len()
    }

    pub fn geometry(&self, mesh: MeshId) -> &Geometry {
        &self.slots[mesh.0].geometry
    }

    /// Empties the canvas for a frame seen through `clip_from_world`.
    pub fn begin(&mut self, clip_from_world: Mat4) {
        self.slots
            .iter_mut()
            .flat_map(|slot| &mut slot.instances)
            .for_each(Vec::clear);
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        let [a, b, c, d] = [w + x, w - x, w + y, w - y].map(|side| side / side.truncate().length());
        self.sides = Mat4::from_cols(a, b, c, d).transpose();
    }

    #[inline]
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let centre = centre.extend(1.0);
        (self.sides * centre).min_element() > -radius
    }

    /// Adds an instance, unless it is out of view.
    #[inline]
    pub fn draw(&mut self, style: Style, mesh: MeshId, instance: Instance) {
        let shadow = if self.shadow_map.is_some() && style.casts_shadow() {
            SHADOW_REACH
        } else {
            0.0
        };
        let growth = if matches!(style, Style::Wall | Style::GhostWall) {
            instance.first + instance.second
        } else {
            0.5
        };
        if self.sees(
            instance.position,
            self.slots[mesh.0].radius * instance.scale.max_element() + shadow + growth,
        ) {
            self.slots[mesh.0].instances[style as usize].push(instance);
        }
    }

    /// Each list that has something in it, in the order of drawing: one draw call each.
    pub fn batches(&self) -> impl Iterator<Item = (Style, MeshId, &[Instance])> {
        Style::ALL.into_iter().flat_map(move |style| {
            let slots = self
                .slots
                .iter()
                .enumerate()
                .filter(|(_, slot)| !slot.geometry.indices.is_empty());
            let lists = slots.map(move |(mesh, slot)| {
                (style, MeshId(mesh), &slot.instances[style as usize][..])
            });
            lists.filter(|(.., instances)| !instances.is_empty())
        })
    }

    /// Drops what has been drawn in one style.
    pub fn erase(&mut self, style: Style) {
        self.slots
            .iter_mut()
            .for_each(|slot| slot.instances[style as usize].clear());
    }
}
