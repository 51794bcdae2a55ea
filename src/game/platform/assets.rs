//! Where assets come from: a designer's config folder first, then those built into the binary.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader, VecReader,
};
use bevy::prelude::*;
use include_dir::{Dir, include_dir};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A designer's asset may be this large.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Resource, Clone)]
pub struct AssetFiles {
    folder: Option<PathBuf>,
}

impl AssetFiles {
    pub fn new(config_folder: Option<&Path>) -> Self {
        Self {
            folder: config_folder.and_then(|folder| folder.canonicalize().ok()),
        }
    }

    pub fn read(&self, path: &Path) -> Option<Cow<'static, [u8]>> {
        self.read_from_folder(path)
            .map(Cow::Owned)
            .or_else(|| Some(BUILT_IN.get_file(path)?.contents().into()))
    }

    /// The paths of the files built into one folder.
    pub fn built_in(folder: &str) -> impl Iterator<Item = &'static str> {
        BUILT_IN
            .get_dir(folder)
            .into_iter()
            .flat_map(Dir::files)
            .filter_map(|file| file.path().to_str())
    }

    /// A level from a stranger names these paths, so one that leads out of the folder, by `..` or
    /// by a link, finds nothing.
    fn read_from_folder(&self, path: &Path) -> Option<Vec<u8>> {
        let folder = self.folder.as_ref()?;
        let file = folder
            .join(path)
            .canonicalize()
            .ok()
            .filter(|file| file.starts_with(folder))?;
        file.metadata()
            .ok()
            .filter(|found| found.is_file() && found.len() <= MAX_BYTES)?;
        std::fs::read(file).ok()
    }

    /// Makes these the files that the asset server reads. It must be called before the asset plugin
    /// is added.
    pub(super) fn serve(self, app: &mut App) {
        app.insert_resource(self.clone());
        app.register_asset_source(
            AssetSourceId::Default,
            AssetSourceBuilder::new(move || Box::new(self.clone())),
        );
    }
}

impl AssetReader for AssetFiles {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let bytes =
            AssetFiles::read(self, path).ok_or_else(|| AssetReaderError::NotFound(path.into()))?;
        Ok(VecReader::new(bytes.into_owned()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.into()))
    }

    async fn read_directory<'a>(
        &'a self,
        path: &'a Path,
    ) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.into()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}
