//! A level's plan as a picture.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::config::{CELL, Map, Tile};

/// About how many pixels the longer side has.
const SIDE: i32 = 280;

pub(super) fn draw(map: &Map) -> Image {
    let per_cell = (SIDE / map.size.max_element()).max(1);
    let size = map.size * per_cell;
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let mut data: Vec<u8> = pixels
        .flat_map(|pixel| colour(map.tile(pixel / per_cell), pixel / per_cell))
        .collect();
    for wall in &map.walls {
        let tile = if wall.portalable {
            Tile::Panel
        } else {
            Tile::Wall
        };
        let stride = CELL / per_cell as f32;
        let steps = (wall.half_size() * 2.0 / stride).ceil().as_ivec2();
        for step in (-steps.x..=steps.x)
            .flat_map(|along| (-steps.y..=steps.y).map(move |across| IVec2::new(along, across)))
        {
            let pixel = ((wall.centre() + wall.along().rotate(step.as_vec2() * stride / 2.0))
                / stride)
                .as_ivec2();
            if pixel.cmpge(IVec2::ZERO).all() && pixel.cmplt(size).all() {
                data[(pixel.y * size.x + pixel.x) as usize * 4..][..4]
                    .copy_from_slice(&colour(Some(tile), pixel));
            }
        }
    }
    let extent = Extent3d {
        width: size.x as u32,
        height: size.y as u32,
        depth_or_array_layers: 1,
    };
    Image::new(
        extent,
        TextureDimension::D2,
        data,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

fn colour(tile: Option<Tile>, cell: IVec2) -> [u8; 4] {
    match tile {
        Some(Tile::Ground) if (cell.x + cell.y) % 2 == 0 => [38, 57, 72, 255],
        Some(Tile::Ground) | None => [34, 52, 66, 255],
        Some(Tile::Road) => [18, 27, 37, 255],
        Some(Tile::Barrier) => [78, 100, 116, 255],
        Some(Tile::Plot) => [74, 104, 92, 255],
        Some(Tile::LowWall) => [100, 120, 136, 255],
        Some(Tile::Pit) => [4, 5, 9, 255],
        Some(Tile::Empty) => [0; 4],
        Some(Tile::Wall) => [122, 141, 156, 255],
        Some(Tile::Panel) => [245, 250, 252, 255],
        Some(Tile::Gate(_)) => [255, 64, 96, 255],
        Some(Tile::Core) => [51, 230, 194, 255],
    }
}
