//! The two passes that draw the canvas: the sun's shadow map, then the view.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::renderer::{RenderContext, ViewQuery};
use bevy::render::view::{ViewDepthTexture, ViewTarget};

use super::MeshId;
use super::pipelines::Pipelines;
use super::upload::{Extracted, Uploaded};

pub(super) fn draw(
    view: ViewQuery<(&ViewTarget, &ViewDepthTexture)>,
    frame: Res<Extracted>,
    gpu: Res<Uploaded>,
    pipelines: Res<Pipelines>,
    mut context: RenderContext,
) {
    let (Some(pipelines), Some(textures)) = (&pipelines.built, &gpu.textures) else {
        return;
    };
    let encoder = context.command_encoder();

    if frame.shadow_map.is_some() {
        let clear = wgpu::Operations {
            load: wgpu::LoadOp::Clear(1.0),
            store: wgpu::StoreOp::Store,
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &textures.shadow_map,
            depth_ops: Some(clear),
            stencil_ops: None,
        };
        let mut pass = begin(encoder, &gpu, &[], depth);
        for (casting, pipeline) in &pipelines.casters {
            pass.set_pipeline(pipeline);
            for (_, mesh, instances) in frame.batches.iter().filter(|(style, ..)| style == casting)
            {
                draw_batch(&mut pass, &gpu, *mesh, instances);
            }
        }
    }

    let (target, depth) = view.into_inner();
    let mut pass = begin(
        encoder,
        &gpu,
        &[Some(target.get_color_attachment())],
        depth.get_attachment(wgpu::StoreOp::Store),
    );
    pass.set_bind_group(1, &textures.bindings, &[]);
    for (style, mesh, instances) in &frame.batches {
        pass.set_pipeline(&pipelines.styles[*style as usize]);
        draw_batch(&mut pass, &gpu, *mesh, instances);
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    gpu: &Uploaded,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
    depth: wgpu::RenderPassDepthStencilAttachment,
) -> wgpu::RenderPass<'a> {
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("world"),
        color_attachments,
        depth_stencil_attachment: Some(depth),
        ..default()
    };
    let mut pass = encoder.begin_render_pass(&descriptor);
    pass.set_bind_group(0, &gpu.scene_bindings, &[]);
    pass.set_vertex_buffer(1, gpu.instances.slice(..));
    pass
}

fn draw_batch(pass: &mut wgpu::RenderPass, gpu: &Uploaded, mesh: MeshId, instances: &Range<u32>) {
    let mesh = &gpu.meshes[mesh.0];
    pass.set_vertex_buffer(0, mesh.vertices.slice(..));
    pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
    pass.draw_indexed(0..mesh.source.indices.len() as u32, 0, instances.clone());
}
