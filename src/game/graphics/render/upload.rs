//! Copies the canvas to the render world, and from there to the GPU.

use std::ops::Range;
use std::sync::Arc;

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::pipelines::Pipelines;
use super::{BakedGround, Canvas, Geometry, Instance, Lighting, MeshId, Style};

/// The render world's copy of the canvas, with every instance in one list.
#[derive(Resource, Default)]
pub(super) struct Extracted {
    pub batches: Vec<(Style, MeshId, Range<u32>)>,
    pub shadow_map: Option<u32>,
    instances: Vec<Instance>,
    meshes: Vec<Arc<Geometry>>,
    lighting: Lighting,
    ground: Option<Arc<BakedGround>>,
}

pub(super) struct GpuMesh {
    pub source: Arc<Geometry>,
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
}

pub(super) struct Textures {
    source: (Arc<BakedGround>, Option<u32>),
    pub shadow_map: wgpu::TextureView,
    pub bindings: wgpu::BindGroup,
}

#[derive(Resource)]
pub(super) struct Uploaded {
    scene: wgpu::Buffer,
    pub scene_bindings: wgpu::BindGroup,
    pub instances: wgpu::Buffer,
    pub meshes: Vec<GpuMesh>,
    pub textures: Option<Textures>,
}

pub(super) fn extract(canvas: Extract<Res<Canvas>>, mut frame: ResMut<Extracted>) {
    let frame = &mut *frame;
    frame.batches.clear();
    frame.instances.clear();
    for (style, mesh, instances) in canvas.batches() {
        let start = frame.instances.len() as u32;
        frame.instances.extend_from_slice(instances);
        frame
            .batches
            .push((style, mesh, start..frame.instances.len() as u32));
    }
    frame.meshes.clear();
    frame
        .meshes
        .extend(canvas.slots.iter().map(|slot| slot.geometry.clone()));
    frame.lighting = canvas.lighting;
    frame.ground = canvas.ground.clone();
    frame.shadow_map = canvas.shadow_map;
}

fn empty_buffer(device: &wgpu::Device, size: usize, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size as u64,
        usage,
        mapped_at_creation: false,
    })
}

fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub(super) fn create(mut commands: Commands, device: Res<RenderDevice>, pipelines: Res<Pipelines>) {
    let device = device.wgpu_device();
    let scene = empty_buffer(
        device,
        size_of::<Mat4>() + size_of::<Lighting>(),
        BufferUsages::UNIFORM,
    );
    commands.insert_resource(Uploaded {
        scene_bindings: bind(device, &pipelines.scene_layout, [scene.as_entire_binding()]),
        scene,
        instances: empty_buffer(device, size_of::<Instance>(), BufferUsages::VERTEX),
        meshes: Vec::new(),
        textures: None,
    });
}

pub(super) fn write(
    frame: Res<Extracted>,
    view: Single<&ExtractedView, With<Camera3d>>,
    mut gpu: ResMut<Uploaded>,
    pipelines: Res<Pipelines>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let device = device.wgpu_device();
    let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
    queue.write_buffer(
        &gpu.scene,
        0,
        &[
            bytemuck::bytes_of(&clip_from_world),
            bytemuck::bytes_of(&frame.lighting),
        ]
        .concat(),
    );

    let instances: &[u8] = bytemuck::cast_slice(&frame.instances);
    if gpu.instances.size() < instances.len() as u64 {
        gpu.instances = empty_buffer(device, instances.len() * 2, BufferUsages::VERTEX);
    }
    queue.write_buffer(&gpu.instances, 0, instances);

    for (index, geometry) in frame.meshes.iter().enumerate() {
        match gpu.meshes.get_mut(index) {
            Some(mesh) if Arc::ptr_eq(&mesh.source, geometry) => {}
            Some(mesh) => *mesh = upload_mesh(device, geometry),
            None => gpu.meshes.push(upload_mesh(device, geometry)),
        }
    }

    if let Some(ground) = &frame.ground
        && !gpu.textures.as_ref().is_some_and(|old| {
            Arc::ptr_eq(&old.source.0, ground) && old.source.1 == frame.shadow_map
        })
    {
        gpu.textures = Some(upload_textures(
            device,
            &queue,
            &pipelines.textures_layout,
            ground,
            frame.shadow_map,
        ));
    }
}

fn upload_mesh(device: &wgpu::Device, geometry: &Arc<Geometry>) -> GpuMesh {
    let buffer = |contents, usage| {
        device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
    };
    GpuMesh {
        source: geometry.clone(),
        vertices: buffer(
            bytemuck::cast_slice(&geometry.vertices),
            BufferUsages::VERTEX,
        ),
        indices: buffer(bytemuck::cast_slice(&geometry.indices), BufferUsages::INDEX),
    }
}

fn upload_textures(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
    ground: &Arc<BakedGround>,
    shadow_side: Option<u32>,
) -> Textures {
    let describe = |size: UVec2, format, usage| wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: size.x,
            height: size.y,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | usage,
        view_formats: &[],
    };
    let baked = describe(
        ground.size,
        wgpu::TextureFormat::Rgba8Unorm,
        TextureUsages::COPY_DST,
    );
    let baked = device
        .create_texture_with_data(queue, &baked, default(), ground.texels.as_flattened())
        .create_view(&default());
    let shadow_map = describe(
        UVec2::splat(shadow_side.unwrap_or(1)),
        CORE_3D_DEPTH_FORMAT,
        TextureUsages::RENDER_ATTACHMENT,
    );
    let shadow_map = device.create_texture(&shadow_map).create_view(&default());
    let sampler = |compare| {
        let linear = wgpu::FilterMode::Linear;
        device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            compare,
            ..default()
        })
    };
    let smooth = sampler(None);
    let comparing = sampler(Some(wgpu::CompareFunction::LessEqual));
    let resources = [
        BindingResource::TextureView(&baked),
        BindingResource::Sampler(&smooth),
        BindingResource::TextureView(&shadow_map),
        BindingResource::Sampler(&comparing),
    ];
    Textures {
        source: (ground.clone(), shadow_side),
        bindings: bind(device, layout, resources),
        shadow_map,
    }
}
