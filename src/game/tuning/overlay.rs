//! Opening and shutting the tuning panel. While it is shut there is no egui context, so egui lays
//! out, uploads and draws nothing.

use bevy::{
    picking::{
        PickingSystems,
        backend::{HitData, PointerHits},
        pointer::{PointerId, PointerLocation},
    },
    prelude::*,
    render::{Render, RenderApp, RenderSystems},
    window::PrimaryWindow,
};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiGlobalSettings, EguiPlugin, EguiPostUpdateSet,
    EguiPreUpdateSet, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Color32, FocusDirection},
    input::EguiWantsInput,
    render::EguiCameraView,
};

use super::panel::{self, Panel};
use super::{DraftConfig, requests};
use crate::game::camera::MainCamera;

use crate::game::input::{Actions, InputCapture};
use crate::game::schedule::{Frame, Screen};
use crate::game::session::{LoadedConfig, Session};
use crate::game::settings::Action;

/// Clear of the HUD, in its units.
const CORNER: [f32; 2] = [10.0, 70.0];
const WIDTH: f32 = 340.0;
const ROOM_BELOW: f32 = 130.0;
/// It grows and shrinks with the HUD, down to where it can no longer be read.
const SMALLEST_ZOOM: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    let is_open = || resource_exists::<Panel>;
    app.add_plugins(EguiPlugin {
        bindless_mode_array_size: None,
        ..default()
    })
    .insert_resource(EguiGlobalSettings {
        auto_create_primary_context: false,
        ..default()
    })
    .configure_sets(
        PreUpdate,
        (EguiPreUpdateSet::ProcessInput, EguiPreUpdateSet::BeginPass).run_if(is_open()),
    )
    .configure_sets(
        PostUpdate,
        (EguiPostUpdateSet::EndPass, EguiPostUpdateSet::ProcessOutput).run_if(is_open()),
    )
    .add_systems(First, toggle.run_if(in_state(Screen::Playing)))
    .add_systems(OnExit(Screen::Playing), close)
    .add_systems(
        PreUpdate,
        (
            cover_buttons.in_set(PickingSystems::Backend),
            claim_input.in_set(Frame::Devices),
            requests::carry_out.in_set(Frame::Act),
        )
            .run_if(is_open()),
    )
    .add_systems(
        Update,
        panel::follow.run_if(is_open()).in_set(Frame::Present),
    )
    .add_systems(EguiPrimaryContextPass, show);
    app.sub_app_mut(RenderApp)
        .add_systems(Render, forget_view.in_set(RenderSystems::Cleanup));
}

/// bevy_egui links the camera to a view that lasts one frame, and would panic on the dead link once
/// the context is gone.
fn forget_view(mut commands: Commands, cameras: Query<Entity, With<EguiCameraView>>) {
    for camera in cameras {
        commands.entity(camera).remove::<EguiCameraView>();
    }
}

/// Before egui's own systems, so that a new context has its size and its input by the time that it
/// is first drawn.
fn toggle(
    mut commands: Commands,
    actions: Actions,
    panel: Option<Res<Panel>>,
    camera: Single<Entity, With<MainCamera>>,
) {
    if !actions.just_pressed(&Action::Tuning) {
        return;
    }
    if panel.is_some() {
        close(commands, camera);
    } else {
        commands.init_resource::<Panel>();
        // Its own picking goes by the last frame, and would swallow a quick click beside the panel.
        let settings = EguiContextSettings {
            capture_pointer_input: false,
            ..default()
        };
        commands
            .entity(*camera)
            .insert((PrimaryEguiContext, settings));
    }
}

fn close(mut commands: Commands, camera: Single<Entity, With<MainCamera>>) {
    commands.remove_resource::<Panel>();
    commands
        .entity(*camera)
        .remove_with_requires::<PrimaryEguiContext>();
}

/// Keeps the pointer from the buttons that are under the panel.
fn cover_buttons(
    panel: Res<Panel>,
    pointers: Query<(&PointerId, &PointerLocation)>,
    camera: Single<Entity, With<MainCamera>>,
    mut hits: MessageWriter<PointerHits>,
) {
    /// Bevy UI's hits have the order 0.5.
    const IN_FRONT: f32 = 1.0;
    for (&pointer, location) in pointers {
        if location
            .location()
            .is_some_and(|at| panel.area.contains(at.position))
        {
            let hit = (*camera, HitData::new(*camera, 0.0, None, None));
            hits.write(PointerHits::new(pointer, vec![hit], IN_FRONT));
        }
    }
}

fn claim_input(
    panel: Res<Panel>,
    egui: Res<EguiWantsInput>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut capture: ResMut<InputCapture>,
) {
    // What egui wants is a frame old, and in one slow frame the mouse can both arrive and click.
    let is_over = window
        .cursor_position()
        .is_some_and(|at| panel.area.contains(at));
    capture.pointer |= is_over || egui.wants_any_pointer_input();
    capture.everything |= egui.wants_keyboard_input();
}

fn show(
    mut context: Single<&mut EguiContext>,
    mut panel: ResMut<Panel>,
    loaded: Res<LoadedConfig>,
    session: Res<Session>,
    draft: Res<DraftConfig>,
    wants: Res<EguiWantsInput>,
    scale: Res<UiScale>,
) {
    let context = context.get_mut();
    if panel.is_added() {
        apply_style(context);
    }
    context.set_zoom_factor(scale.0.max(SMALLEST_ZOOM));
    if !wants.wants_keyboard_input() {
        // Tab belongs to the build view, unless a number is being typed.
        context.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    let height = (context.content_rect().height() - CORNER[1] - ROOM_BELOW).max(260.0);
    let window = egui::Window::new("Tuning")
        .title_bar(false)
        .fixed_pos(CORNER)
        .fixed_size([WIDTH, height]);
    if let Some(shown) = window.show(context, |ui| {
        panel.show(ui, &loaded.config, &session, draft.edits())
    }) {
        let area = shown.response.rect * context.zoom_factor();
        panel.area = Rect::new(area.min.x, area.min.y, area.max.x, area.max.y);
    }
}

fn apply_style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // On a slow renderer every click lasts long, and egui would take it for a drag.
    context.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
    context.global_style_mut(|style| {
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.slider_width = 146.0;
        style.spacing.interact_size.x = 52.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style
            .text_styles
            .insert(egui::TextStyle::Small, egui::FontId::proportional(11.0));
        style.visuals.window_fill = Color32::from_rgb(12, 18, 26);
        style.visuals.window_shadow = egui::Shadow::NONE;
        style.visuals.selection.bg_fill = Color32::from_rgb(20, 130, 115);
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(195, 208, 218);
    });
}
