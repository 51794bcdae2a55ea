//! Icons, each shrunk once to the size at which it is drawn. The GPU's own filter would leave a
//! small one ragged.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{CompressedImageFormats, ImageSampler, ImageType};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

use crate::game::platform::assets::AssetFiles;

#[derive(SystemParam)]
pub struct Icons<'w, 's> {
    files: Res<'w, AssetFiles>,
    pub(super) images: ResMut<'w, Assets<Image>>,
    made: Local<'s, HashMap<(String, u32), Handle<Image>>>,
    /// Icons that could not be read, since this was last emptied.
    pub problems: Local<'s, Vec<String>>,
}

impl Icons<'_, '_> {
    pub(super) fn get(&mut self, path: &str, pixels: u32) -> Handle<Image> {
        let made = self
            .made
            .entry((path.to_owned(), pixels))
            .or_insert_with(|| {
                let icon = shrunk(&self.files, path, pixels)
                    .map_err(|cause| self.problems.push(format!("the icon {path} {cause}")));
                self.images
                    .add(icon.unwrap_or_else(|()| Image::transparent()))
            });
        made.clone()
    }

    pub(super) fn forget(&mut self) {
        self.made.clear();
    }
}

fn shrunk(files: &AssetFiles, path: &str, pixels: u32) -> Result<Image, String> {
    let bytes = files
        .read(path.as_ref())
        .ok_or("is neither in the config folder nor built in")?;
    let png = ImageType::Extension("png");
    let usage = RenderAssetUsages::default();
    let whole = Image::from_buffer(
        &bytes,
        png,
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        usage,
    );
    let whole = whole
        .map_err(|error| format!("is not a PNG file: {error}"))?
        .try_into_dynamic();
    let whole = whole.map_err(|_| "must have 8 bits to a channel")?;
    let small = whole.thumbnail_exact(
        pixels.clamp(1, whole.width().max(1)),
        pixels.clamp(1, whole.height().max(1)),
    );
    Ok(Image::from_dynamic(small, true, usage))
}
