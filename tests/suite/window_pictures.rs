//! What `play` draws and prints off screen, and what it says when it cannot draw.

use std::path::Path;

use assert_cmd::Command;
use bevy::asset::RenderAssetUsages;
use bevy::image::{CompressedImageFormats, Image, ImageSampler, ImageType};
use serde_json::Value;
use tempfile::TempDir;

fn enfilade(data: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_enfilade"));
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env("ENFILADE_DATA", data.path());
    command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

fn pixels(path: &Path) -> Vec<[u8; 4]> {
    let bytes = std::fs::read(path).unwrap();
    let format = ImageType::Extension("png");
    let image = Image::from_buffer(
        &bytes,
        format,
        CompressedImageFormats::NONE,
        true,
        ImageSampler::Default,
        RenderAssetUsages::all(),
    );
    image.unwrap().data.unwrap().as_chunks().0.to_vec()
}

fn picture(scenario: &str, flags: &str) -> Vec<[u8; 4]> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a picture.png");
    let line = format!(
        "play --scenario scenarios/show/{scenario}.toml --offscreen --size 640x360 --no-interface {flags} --screenshot"
    );
    enfilade(&folder)
        .args(line.split_whitespace())
        .arg(&path)
        .assert()
        .success();
    let pixels = pixels(&path);
    assert_eq!(pixels.len(), 640 * 360);
    pixels
}

fn differing(a: &[[u8; 4]], b: &[[u8; 4]]) -> usize {
    a.iter()
        .zip(b)
        .filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24))
        .count()
}

#[test]
fn particles_are_drawn_in_a_fight() {
    let bare = picture("fight", "--at 16 --no-particles");
    assert_eq!(
        differing(&bare, &picture("fight", "--at 16 --no-particles")),
        0,
        "only particles may tell two takes apart"
    );
    assert!(differing(&bare, &picture("fight", "--at 16")) > 200);
}

#[test]
fn the_debug_view_draws_in_yellow_and_green_with_shadows_and_bloom_on() {
    let count = |pixels: &[[u8; 4]], is_red: bool| {
        pixels
            .iter()
            .filter(|&&[red, green, blue, _]| green > 200 && blue < 110 && (red > 200) == is_red)
            .count()
    };
    let [plain, debug] =
        ["", "--debug-view"].map(|flag| picture("sphere_scan", &format!("--quality high {flag}")));
    assert!(
        count(&debug, true) > count(&plain, true) + 300,
        "the scan sphere"
    );
    assert!(
        count(&debug, false) > count(&plain, false) + 30,
        "the muzzle ray"
    );
}

#[test]
fn draw_calls_do_not_grow_with_the_crowd() {
    let figures = |at: &str| -> Value {
        let line = "play --scenario scenarios/frames/crowd.toml --offscreen --size 320x180 --build-view --frames 2 --at";
        let output = enfilade(&TempDir::new().unwrap())
            .args(line.split(' '))
            .arg(at)
            .assert()
            .success();
        serde_json::from_slice(&output.get_output().stdout).unwrap()
    };
    let [few, many] = ["1.5", "7"].map(figures);
    let [enemies, calls] = ["enemies", "draw_calls"]
        .map(|key| [&few, &many].map(|figures| figures[key].as_u64().unwrap()));
    // A kind of thing that was not yet on screen, such as a shell, adds one call.
    assert!(
        enemies[1] > 4 * enemies[0] && calls[1] <= calls[0] + 4,
        "{few}\n{many}"
    );
    // The crowd is really drawn: no enemy's model has fewer triangles than this.
    let added_triangles = many["triangles"].as_u64().unwrap() - few["triangles"].as_u64().unwrap();
    assert!(
        added_triangles > 20 * (enemies[1] - enemies[0]),
        "{few}\n{many}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_no_driver_it_says_so_and_points_to_simulate() {
    let folder = TempDir::new().unwrap();
    let said = |command: &mut Command| {
        String::from_utf8_lossy(&command.assert().code(2).get_output().stderr).into_owned()
    };
    let no_display = said(&mut enfilade(&folder));
    let mut offscreen = enfilade(&folder);
    offscreen
        .args(["play", "--offscreen", "--frames", "1"])
        .env("WGPU_BACKEND", "vulkan");
    let no_driver = said(offscreen.env("VK_ICD_FILENAMES", folder.path().join("none.json")));
    for (said, cause) in [
        (no_display, "no display"),
        (no_driver, "no graphics driver"),
    ] {
        assert!(
            said.contains(cause) && said.contains("enfilade simulate") && !said.contains("panick"),
            "{said}"
        );
    }
}

#[test]
fn bad_flags_are_refused_before_any_window_opens() {
    let refusals = [
        ("play outpots", "outpost"),
        ("play --size 0x0", "320x180"),
        ("play --offscreen", "--screenshot"),
        ("play --frames 1 --point 3,3 --hold sentyr", "sentry"),
        ("play --replay missing.replay", "missing.replay"),
    ];
    for (line, words) in refusals {
        let output = enfilade(&TempDir::new().unwrap())
            .args(line.split(' '))
            .assert()
            .code(2);
        let said = String::from_utf8_lossy(&output.get_output().stderr);
        assert!(said.contains(words), "{line}: {said}");
    }
}
