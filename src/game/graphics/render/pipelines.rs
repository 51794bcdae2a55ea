//! One pipeline for each [`Style`], all built together so that nothing compiles in the middle of a
//! fight.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::render::view::ExtractedView;
use wgpu::CompareFunction::{Always, GreaterEqual, Less};
use wgpu::{BindingType, ShaderStages};

use super::upload::Extracted;
use super::{Instance, Style, Vertex};

const SHADER: &str = include_str!("../../../../assets/shaders/world.wgsl");

const BUFFERS: [wgpu::VertexBufferLayout; 2] = [
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x2],
    },
    wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x4],
    },
];

/// What the pipelines were built for.
#[derive(Clone, Copy, PartialEq)]
struct TargetFormat {
    format: wgpu::TextureFormat,
    samples: u32,
    shadow_map: bool,
}

struct PipelineSpec {
    vertex: &'static str,
    fragment: Option<&'static str>,
    /// Depth is reversed: greater is nearer.
    depth: wgpu::CompareFunction,
    /// A closed mesh writes depth and has its back faces culled.
    closed: bool,
    blended: bool,
}

fn spec(style: Style) -> PipelineSpec {
    let (vertex, fragment, depth, closed, blended) = match style {
        Style::Wall => ("block", "lit", GreaterEqual, true, false),
        Style::Solid => ("model", "lit", GreaterEqual, true, false),
        Style::Ghost => ("model", "lit", GreaterEqual, true, true),
        Style::GhostWall => ("block", "lit", GreaterEqual, false, true),
        Style::Hidden => ("silhouette", "plain", Less, false, true),
        Style::Ground => ("land", "ground", GreaterEqual, true, false),
        Style::Soft | Style::Spark => ("square", "soft", GreaterEqual, false, true),
        Style::Portal => ("square", "portal", GreaterEqual, false, true),
        Style::Bar => ("square", "bar", Always, false, true),
        Style::Paint | Style::Beam => ("mark", "plain", GreaterEqual, false, true),
        Style::Overlay => ("mark", "plain", Always, false, true),
    };
    PipelineSpec {
        vertex,
        fragment: Some(fragment),
        depth,
        closed,
        blended,
    }
}

pub(super) struct Built {
    target: TargetFormat,
    pub styles: [wgpu::RenderPipeline; Style::ALL.len()],
    /// For the shadow map.
    pub casters: [(Style, wgpu::RenderPipeline); 2],
}

#[derive(Resource)]
pub(super) struct Pipelines {
    pub scene_layout: wgpu::BindGroupLayout,
    pub textures_layout: wgpu::BindGroupLayout,
    pub built: Option<Built>,
}

pub(super) fn create(mut commands: Commands, device: Res<RenderDevice>) {
    let layout = |visibility, types: &[BindingType]| {
        let entries = (0..)
            .zip(types)
            .map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            });
        let entries: Vec<_> = entries.collect();
        device
            .wgpu_device()
            .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
    };
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let uniform = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let textures = [
        texture(wgpu::TextureSampleType::Float { filterable: true }),
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        texture(wgpu::TextureSampleType::Depth),
        BindingType::Sampler(wgpu::SamplerBindingType::Comparison),
    ];
    commands.insert_resource(Pipelines {
        scene_layout: layout(ShaderStages::VERTEX_FRAGMENT, &[uniform]),
        textures_layout: layout(ShaderStages::FRAGMENT, &textures),
        built: None,
    });
}

/// Builds the pipelines on the first frame, and again when the quality preset changes.
pub(super) fn prepare(
    mut pipelines: ResMut<Pipelines>,
    view: Single<(&ExtractedView, &Msaa), With<Camera3d>>,
    frame: Res<Extracted>,
    device: Res<RenderDevice>,
) {
    let target = TargetFormat {
        format: view.0.target_format,
        samples: view.1.samples(),
        shadow_map: frame.shadow_map.is_some(),
    };
    if pipelines
        .built
        .as_ref()
        .is_some_and(|built| built.target == target)
    {
        return;
    }
    let device = device.wgpu_device();
    let source = wgpu::ShaderSource::Wgsl(
        format!("const SHADOW_MAP: bool = {};\n{SHADER}", target.shadow_map).into(),
    );
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("world"),
        source,
    });
    let layouts = [
        Some(&pipelines.scene_layout),
        Some(&pipelines.textures_layout),
    ];
    let styles = Style::ALL.map(|style| build(device, &module, &layouts, target, spec(style)));
    let casters = [
        (Style::Wall, "block_caster"),
        (Style::Solid, "model_caster"),
    ]
    .map(|(style, vertex)| {
        let spec = PipelineSpec {
            vertex,
            fragment: None,
            depth: Less,
            closed: true,
            blended: false,
        };
        (
            style,
            build(
                device,
                &module,
                &layouts[..1],
                TargetFormat {
                    samples: 1,
                    ..target
                },
                spec,
            ),
        )
    });
    pipelines.built = Some(Built {
        target,
        styles,
        casters,
    });
}

fn build(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    target: TargetFormat,
    spec: PipelineSpec,
) -> wgpu::RenderPipeline {
    let blend = spec
        .blended
        .then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = [Some(wgpu::ColorTargetState {
        format: target.format,
        blend,
        write_mask: wgpu::ColorWrites::ALL,
    })];
    let fragment = |entry| wgpu::FragmentState {
        module,
        entry_point: Some(entry),
        compilation_options: default(),
        targets: &targets,
    };
    let slope_scale = if spec.fragment.is_none() { 2.0 } else { 0.0 };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(spec.vertex),
        layout: Some(
            &device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts,
                ..default()
            }),
        ),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(spec.vertex),
            compilation_options: default(),
            buffers: &BUFFERS,
        },
        fragment: spec.fragment.map(fragment),
        primitive: wgpu::PrimitiveState {
            cull_mode: spec.closed.then_some(wgpu::Face::Back),
            ..default()
        },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: CORE_3D_DEPTH_FORMAT,
            depth_write_enabled: Some(spec.closed),
            depth_compare: Some(spec.depth),
            stencil: default(),
            bias: wgpu::DepthBiasState {
                slope_scale,
                ..default()
            },
        }),
        multisample: wgpu::MultisampleState {
            count: target.samples,
            ..default()
        },
        multiview_mask: None,
        cache: None,
    })
}
