//! A designer's own models and files, as the window reads them.

use std::fs;
use std::path::Path;

use enfilade::config::Sources;
use enfilade::game::graphics::models::{Joint, Models, Role};
use enfilade::game::graphics::render::Canvas;
use enfilade::game::platform::assets::AssetFiles;
use proptest::prelude::*;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::kit::root;

const SENTRY: &[u8] = include_bytes!("../../assets/models/turrets/sentry_1.glb");
const GRUNT: &[u8] = include_bytes!("../../assets/models/enemies/grunt.glb");

/// What is said about `mine.glb` as a turret. Whatever is said, the model must be one that can turn
/// and kick.
fn problems_with(bytes: Option<&[u8]>) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    bytes.inspect(|bytes| fs::write(folder.path().join("mine.glb"), bytes).unwrap());
    let mut models = Models::default();
    let mut canvas = Canvas::default();
    let files = AssetFiles::new(Some(folder.path()));
    for _ in 0..2 {
        let model = models.get("mine.glb", Role::Turret, &files, &mut canvas);
        assert!(model.part(Joint::Head).is_some() && model.part(Joint::Muzzle).is_some());
    }
    models.problems
}

#[test]
fn a_designers_model_is_read_from_the_config_folder() {
    assert_eq!(problems_with(Some(SENTRY)), [""; 0]);
}

#[test]
fn a_model_that_cannot_be_used_is_named_once_with_the_cause() {
    for (bytes, cause) in [
        (None, "no such file"),
        (Some(GRUNT), "no node named `base`"),
        (Some(b"hello".as_slice()), "not a glTF"),
    ] {
        let problems = problems_with(bytes);
        assert!(
            matches!(&problems[..], [problem] if problem.contains("mine.glb") && problem.contains(cause)),
            "{problems:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// The damage is to the digits of the file's index, where counts and offsets are.
    #[test]
    fn a_damaged_model_never_panics(index: prop::sample::Index, digit in b'0'..=b'9') {
        let index_end = 20 + u32::from_le_bytes(SENTRY[12..16].try_into().unwrap()) as usize;
        let digits: Vec<_> = (20..index_end).filter(|&at| SENTRY[at].is_ascii_digit()).collect();
        let mut bytes = SENTRY.to_vec();
        bytes[*index.get(&digits)] = digit;
        // It asserts that the model can still turn and kick.
let problems = problems_with(Some(&bytes));
prop_assert!(problems.iter().all(|problem| problem.contains("mine.glb")));
    }
}

#[test]
fn every_model_that_the_built_in_config_names_can_be_used() {
    let config = Sources::built_in().load().unwrap();
    let mut models = Models::default();
    let mut canvas = Canvas::default();
    let files = AssetFiles::new(None);
    let named = enfilade::game::graphics::models::named_by(&config);
    assert!(named.len() > config.turrets.len() + config.enemies.len());
    for (path, role) in named {
        models.get(path.as_str(), role, &files, &mut canvas);
    }
    assert_eq!(models.problems, [""; 0]);
}

#[test]
fn the_folder_overrides_built_in_assets_and_nothing_outside_it_is_read() {
    let outer = TempDir::new().unwrap();
    let folder = outer.path().join("config");
    fs::create_dir_all(folder.join("models")).unwrap();
    fs::write(folder.join("models/hero.glb"), "mine").unwrap();
    fs::write(outer.path().join("outside.glb"), "outside").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(outer.path().join("outside.glb"), folder.join("link.glb")).unwrap();

    let files = AssetFiles::new(Some(&folder));
    assert_eq!(
        files.read(Path::new("models/hero.glb")).as_deref(),
        Some(b"mine".as_slice())
    );
    assert_eq!(
        files.read(Path::new("models/enemies/grunt.glb")).as_deref(),
        Some(GRUNT)
    );
    for path in [
        Path::new("../outside.glb"),
        Path::new("link.glb"),
        &outer.path().join("outside.glb"),
    ] {
        assert_eq!(files.read(path), None, "{}", path.display());
    }
}

/// WGSL leaves `smoothstep` undefined unless its first edge is below its second.
#[test]
fn every_smoothstep_in_every_shader_has_its_edges_in_order() {
    let mut calls = 0;
    for entry in ["assets", "src"]
        .into_iter()
        .flat_map(|folder| WalkDir::new(root(folder)))
    {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|ending| ending != "wgsl") {
            continue;
        }
        for call in fs::read_to_string(&path)
            .unwrap()
            .split("smoothstep(")
            .skip(1)
        {
            let edges: Vec<f32> = call
                .split(',')
                .take(2)
                .map(|edge| edge.trim().parse().expect("an edge is a plain number"))
                .collect();
            assert!(edges[0] < edges[1], "{}: {edges:?}", path.display());
            calls += 1;
        }
    }
    assert!(calls > 0);
}
