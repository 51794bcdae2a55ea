//! Keeps Bevy UI's nodes equal to a tree of elements, and says where its buttons ended up.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::text::{FontFeatureTag, LetterSpacing, TextLayoutInfo};
use bevy::ui::{ContentSize, widget::ImageNodeSize};

use super::element::{Content, Element};
use super::icons::Icons;
use super::minimap;
use super::style::{ACCENT, INK};
use crate::game::ui::intent::Intent;

/// What is on screen.
#[derive(Resource, Default)]
pub struct MountedTree(Option<Mounted>);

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
            new.edge = if new.fill == ACCENT { INK } else { ACCENT };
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
        if let (None, Some(parent)) = (&before, parent) {
            self.commands.entity(parent).add_child(entity);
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
        if old.and_then(|old| old.intent.as_ref()) != new.intent.as_ref() {
            // Window tests find a button by its name.
            match &new.intent {
                Some(intent) => entity.insert(Name::new(format!("{intent:?}"))),
                None => entity.remove::<Name>(),
            };
        }
        if old.is_some_and(|old| old.content == new.content && old.ink == new.ink) {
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
                .with_color(new.ink)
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
                    // A figure that counts keeps its width.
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
                    TextColor(new.ink),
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

/// A panel or a button as it was last laid out, in the window's physical pixels.
pub struct Placed<'a> {
    pub area: Rect,
    pub intent: Option<&'a Intent>,
    pub is_default: bool,
}

#[derive(SystemParam)]
pub struct Layout<'w, 's> {
    shown: Res<'w, MountedTree>,
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
}

impl Layout<'_, '_> {
    /// All that stops the pointer, from back to front.
    pub fn solids(&self) -> Vec<Placed<'_>> {
        let mut found = Vec::new();
        let mut pending = Vec::from_iter(&self.shown.0);
        while let Some(Mounted {
            entity,
            element,
            children,
        }) = pending.pop()
        {
            pending.extend(children.iter().rev());
            if let (true, Ok((node, transform))) = (element.blocks_pointer, self.nodes.get(*entity))
            {
                found.push(Placed {
                    area: Rect::from_center_size(transform.translation, node.size()),
                    intent: element.intent.as_ref(),
                    is_default: element.is_default,
                });
            }
        }
        found
    }
}
