//! The two Hanabi effects that draw every particle: one for light and one for solids.
//!
//! A Hanabi instance fires one burst a frame, and each effect costs three shaders to compile. So
//! what a particle looks like comes from properties, not from its effect, and an instance has the
//! properties of [`SLOTS`] sprays, which share its burst.

use std::fmt::Write;
use std::sync::LazyLock;

use bevy::prelude::*;
use bevy_hanabi::{
    AlphaMode, Attribute, BoxedModifier, EffectAsset, EffectProperties, EffectSpawner, ExprError,
    Modifier, ModifierContext, Module, MotionIntegration, RenderContext, RenderModifier,
    ShaderWriter, SimulationCondition, SpawnerSettings,
};

use super::spray::Spray;

/// The sprays that one instance can start in a frame.
pub const SLOTS: usize = 16;
/// The particles that one instance can have alive.
const CAPACITY: u32 = 2048;

/// Properties hold no arrays, so each row of each slot has a name.
static ROW_NAMES: LazyLock<[[String; Spray::ROWS]; SLOTS]> = LazyLock::new(|| {
    std::array::from_fn(|slot| std::array::from_fn(|row| format!("spray_{slot}_{row}")))
});
/// The slots in use and the particles in the burst.
const TOTALS: &str = "totals";

const ATTRIBUTES: &[Attribute] = &[
    Attribute::POSITION,
    Attribute::VELOCITY,
    Attribute::AGE,
    Attribute::LIFETIME,
    Attribute::F32X4_0,
    Attribute::F32X4_1,
    Attribute::F32X4_2,
];

pub fn effect(solid: bool) -> EffectAsset {
    let mut module = Module::default();
    for name in ROW_NAMES
        .iter()
        .flatten()
        .map(String::as_str)
        .chain([TOTALS])
    {
        module.add_property(name, Vec4::ZERO.into());
    }
    EffectAsset::new(
        CAPACITY,
        SpawnerSettings::default().with_starts_active(false),
        module,
    )
    .with_simulation_condition(SimulationCondition::Always)
    .with_motion_integration(MotionIntegration::None)
    .with_alpha_mode(if solid {
        AlphaMode::Opaque
    } else {
        AlphaMode::Blend
    })
    .init(Launch)
    .render(Draw { solid })
}

/// Makes an instance start these sprays, at most [`SLOTS`], in this frame.
pub fn fire(sprays: &[Spray], properties: &mut EffectProperties, spawner: &mut EffectSpawner) {
    let mut particles = 0;
    for (spray, names) in sprays.iter().zip(&*ROW_NAMES) {
        for (row, name) in spray.pack(particles).into_iter().zip(names) {
            properties.set(name, row.into());
        }
        particles += spray.count;
    }
    properties.set(
        TOTALS,
        Vec4::new(sprays.len() as f32, particles as f32, 0.0, 0.0).into(),
    );
    spawner.spawn_count = particles;
}

/// Finds which spray a new particle belongs to, and starts it.
#[derive(Clone, Copy, Reflect)]
struct Launch;

impl Modifier for Launch {
    fn context(&self) -> ModifierContext {
        ModifierContext::Init
    }

    fn attributes(&self) -> &[Attribute] {
        ATTRIBUTES
    }

    fn boxed_clone(&self) -> BoxedModifier {
        Box::new(*self)
    }

    fn apply(&self, _: &mut Module, shader: &mut ShaderWriter) -> Result<(), ExprError> {
        shader.extra_code += include_str!("launch.wgsl");
        // The counter runs on from burst to burst, so its remainders number the particles of this
        // one.
        let code = &mut shader.main_code;
        *code += "let given = &properties[properties_array_index];
            let number = f32(particle_counter % u32((*given).totals.y));
            var spray: array<vec4<f32>, 6>;\n";
        for (slot, names) in ROW_NAMES.iter().enumerate().rev() {
            let rows = names.each_ref().map(|name| format!("(*given).{name}"));
            let first = &rows[0];
            let rows = rows.join(", ");
            writeln!(code, "if (*given).totals.x > {slot}.0 && number >= {first}.w {{ spray = array({rows}); }} else").ok();
        }
        *code += "{}\nparticle = launch(spray, particle_counter);\n";
        Ok(())
    }
}

/// Poses and shades a particle with the `pose` and `shade` of `solid.wgsl` or `light.wgsl`.
#[derive(Clone, Copy, Reflect)]
struct Draw {
    solid: bool,
}

impl Modifier for Draw {
    fn context(&self) -> ModifierContext {
        ModifierContext::Render
    }

    fn as_render(&self) -> Option<&dyn RenderModifier> {
        Some(self)
    }

    fn attributes(&self) -> &[Attribute] {
        ATTRIBUTES
    }

    fn boxed_clone(&self) -> BoxedModifier {
        Box::new(*self)
    }

    fn apply(&self, _: &mut Module, _: &mut ShaderWriter) -> Result<(), ExprError> {
        Ok(())
    }
}

impl RenderModifier for Draw {
    fn apply_render(&self, _: &mut Module, shader: &mut RenderContext) -> Result<(), ExprError> {
        let forms = if self.solid {
            include_str!("solid.wgsl")
        } else {
            include_str!("light.wgsl")
        };
        shader.set_needs_uv();
        shader.render_extra += include_str!("motion.wgsl");
        shader.render_extra += forms;
        shader.vertex_code += "let posed = pose(particle);
            position = posed.position;
            axis_x = posed.axes[0];
            axis_y = posed.axes[1];
            axis_z = posed.axes[2];
            color = posed.colour;
            out.uv = tagged(uv, particle);\n";
        shader.fragment_code += "color = shade(color, untagged(uv));\n";
        Ok(())
    }

    fn boxed_render_clone(&self) -> Box<dyn RenderModifier> {
        Box::new(*self)
    }

    fn as_modifier(&self) -> &dyn Modifier {
        self
    }
}
