//! Keeps Bevy UI's nodes equal to a tree of elements.

use bevy::ecs::system::SystemParam;
use bevy::input_focus::tab_navigation::{TabGroup, TabIndex};
use bevy::prelude::*;
use bevy::text::{FontFeatureTag, LetterSpacing, TextLayoutInfo};
use bevy::ui::auto_directional_navigation::AutoDirectionalNavigation;
use bevy::ui::{ContentSize, widget::ImageNodeSize};

use super::element::{Content, Element};
use super::icons::Icons;
use super::minimap;
use super::style::{ACCENT, TEXT};
use crate::game::ui::intent::Intent;

/// What is on screen.
#[derive(Resource, Default)]
pub struct MountedTree(Option<Mounted>);

/// A node that can be pressed.
#[derive(Component)]
pub struct UiButton {
    pub intent: Intent,
    /// Whether a menu's focus starts on it.
    pub is_focused_first: bool,
}

struct Mounted {
    entity: Entity,
    /// Without its children.
    element: Element,
    children: Vec<Mounted>,
}

#[derive(Resource)]
pub struct Fonts {
    text: Handle<Font>,
    title: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Self {
        Self {
            text: world.load_asset("fonts/text.otf"),
            title: world.load_asset("fonts/title.otf"),
        }
    }
}

#[derive(SystemParam)]
pub struct Reconciler<'w, 's> {
    commands: Commands<'w, 's>,
    fonts: Res<'w, Fonts>,
    pub icons: Icons<'w, 's>,
    /// Physical pixels to one of the interface's units, when the icons were made.
    density: Local<'s, f32>,
}

impl Reconciler<'_, '_> {
    /// The button that asks for `focus` is lit.
    pub fn show(
        &mut self,
        shown: &mut MountedTree,
        tree: Element,
        focus: Option<&Intent>,
        density: f32,
    ) {
        if std::mem::replace(&mut *self.density, density) != density {
            self.icons.forget();
            shown
                .0
                .take()
                .into_iter()
                .for_each(|old| self.commands.entity(old.entity).despawn());
        }
        shown.0 = Some(self.update(shown.0.take(), tree, None, focus));
    }

    fn update(
        &mut self,
        old: Option<Mounted>,
        mut new: Element,
        parent: Option<Entity>,
        focus: Option<&Intent>,
    ) -> Mounted {
        if focus.is_some() && new.intent.as_ref() == focus {
            new.edge = if new.fill == ACCENT { TEXT } else { ACCENT };
            new.fill = new.fill.mix(&ACCENT, 0.12);
        }
        let (entity, before, mut old_children) = match old {
            Some(Mounted {
                entity,
                element,
                children,
            }) => (entity, Some(element), children.into_iter()),
            None => (
                self.commands.spawn_empty().id(),
                None,
                Vec::new().into_iter(),
            ),
        };
        self.write(entity, before.as_ref(), &new);
        match (&before, parent) {
            (None, Some(parent)) => _ = self.commands.entity(parent).add_child(entity),
            (None, None) => _ = self.commands.entity(entity).insert(TabGroup::default()),
            (Some(_), _) => {}
        }
        let children = std::mem::take(&mut new.children).into_iter();
        let children = children
            .map(|child| self.update(old_children.next(), child, Some(entity), focus))
            .collect();
        old_children.for_each(|spare| self.commands.entity(spare.entity).despawn());
        Mounted {
            entity,
            element: new,
            children,
        }
    }

    fn write(&mut self, entity: Entity, old: Option<&Element>, new: &Element) {
        let mut entity = self.commands.entity(entity);
        if old.is_none_or(|old| old.node != new.node) {
            entity.insert(new.node.clone());
        }
        if old.is_none_or(|old| {
            (old.transform, old.fill, old.edge) != (new.transform, new.fill, new.edge)
        }) {
            entity.insert((
                new.transform,
                BackgroundColor(new.fill),
                BorderColor::all(new.edge),
            ));
        }
        if old.is_none_or(|old| old.blocks_pointer != new.blocks_pointer) {
            entity.insert(if new.blocks_pointer {
                Pickable::default()
            } else {
                Pickable::IGNORE
            });
        }
        if old.is_none_or(|old| {
            old.intent != new.intent || old.is_focused_first != new.is_focused_first
        }) {
            write_button(&mut entity, new);
        }
        if old.is_some_and(|old| old.content == new.content && old.colour == new.colour) {
            return;
        }
        if old.is_some_and(|old| {
            std::mem::discriminant(&old.content) != std::mem::discriminant(&new.content)
        }) {
            entity
                .remove::<(Text, TextLayoutInfo, ImageNode, ImageNodeSize)>()
                .insert(ContentSize::default());
        }
        let picture = |image| {
            ImageNode::new(image)
                .with_color(new.colour)
                .with_mode(NodeImageMode::Stretch)
        };
        match &new.content {
            Content::Nothing => {}
            Content::Words {
                text,
                size,
                is_title,
                layout,
            } => {
                let font = TextFont {
                    font: if *is_title {
                        &self.fonts.title
                    } else {
                        &self.fonts.text
                    }
                    .into(),
                    font_size: FontSize::Px(*size),
                    // Tabular figures keep a changing number from jittering.
                    font_features: [FontFeatureTag::TABULAR_FIGURES]
                        .into_iter()
                        .filter(|_| !text.contains(char::is_alphabetic))
                        .collect::<Vec<_>>()
                        .into(),
                    ..default()
                };
                let spacing = LetterSpacing::Px(if *is_title { size * 0.05 } else { 0.0 });
                entity.insert((
                    Text::new(text),
                    font,
                    spacing,
                    TextColor(new.colour),
                    TextLayout::new(layout.0, layout.1),
                ));
            }
            Content::Icon(path, size) => {
                _ = entity.insert(picture(
                    self.icons.get(path, (size * *self.density).round() as u32),
                ))
            }
            Content::Minimap(level) => {
                _ = entity.insert(picture(self.icons.images.add(minimap::draw(&level.map))))
            }
        }
    }
}

fn write_button(entity: &mut EntityCommands, element: &Element) {
    entity.remove::<(UiButton, Name, TabIndex, AutoDirectionalNavigation)>();
    let Some(intent) = element.intent.clone() else {
        return;
    };
    // A setting's values are for the pointer alone.
    if !matches!(intent, Intent::Set(..)) {
        entity.insert((TabIndex(0), AutoDirectionalNavigation::default()));
    }
    // Window tests find a button by its name.
    entity.insert(Name::new(format!("{intent:?}")));
    entity.insert(UiButton {
        intent,
        is_focused_first: element.is_focused_first,
    });
}
