//! A description of one node and its children.

use std::sync::Arc;

use bevy::prelude::*;

use super::style::{RADIUS, TEXT};
use crate::config::Level;
use crate::game::ui::intent::Intent;

#[derive(Clone, Default, PartialEq)]
pub(super) enum Content {
    #[default]
    Nothing,
    Words {
        text: String,
        size: f32,
        is_title: bool,
        layout: (Justify, LineBreak),
    },
    Icon(String, f32),
    Minimap(Arc<Level>),
}

#[derive(Clone)]
pub struct Element {
    pub(super) node: Node,
    pub(super) transform: UiTransform,
    pub(super) content: Content,
    /// The colour of the words, or the icon's tint.
    pub(super) colour: Color,
    pub(super) fill: Color,
    pub(super) edge: Color,
    pub(super) intent: Option<Intent>,
    pub(super) is_focused_first: bool,
    /// Whether the pointer stops at it, so that a click does not reach the world.
    pub(super) blocks_pointer: bool,
    pub(super) children: Vec<Element>,
}

impl Default for Element {
    fn default() -> Self {
        Self {
            node: Node {
                flex_shrink: 0.0,
                ..default()
            },
            transform: UiTransform::IDENTITY,
            content: Content::Nothing,
            colour: Color::WHITE,
            fill: Color::NONE,
            edge: Color::NONE,
            intent: None,
            is_focused_first: false,
            blocks_pointer: false,
            children: Vec::new(),
        }
    }
}

pub fn row(gap: f32) -> Element {
    Element::default().style(|node| {
        node.column_gap = px(gap);
        node.row_gap = px(gap);
        node.align_items = AlignItems::Center;
    })
}

pub fn column(gap: f32) -> Element {
    Element::default().style(|node| {
        node.row_gap = px(gap);
        node.flex_direction = FlexDirection::Column;
    })
}

/// Takes up what is left of a row or a column.
pub fn space() -> Element {
    Element::default().grow()
}

/// One line, unless it is [`Element::wrapped`].
pub fn text(text: impl Into<String>, size: f32) -> Element {
    let content = Content::Words {
        text: text.into(),
        size,
        is_title: false,
        layout: (Justify::Left, LineBreak::NoWrap),
    };
    Element {
        content,
        colour: TEXT,
        ..default()
    }
}

/// Capitals in the title font. That font is Latin only, so any other script is set in the text
/// font.
pub fn title(words: &str, size: f32) -> Element {
    let is_latin = words.chars().all(|letter| letter < '\u{17f}');
    let mut element = text(
        words.to_uppercase(),
        if is_latin { size } else { size * 0.85 },
    );
    if let Content::Words { is_title, .. } = &mut element.content {
        *is_title = is_latin;
    }
    // The title font's capitals sit high in their line.
    if is_latin {
        element.shift(Vec2::Y * (size * 0.1).round())
    } else {
        element
    }
}

pub fn icon(path: &str, size: f32) -> Element {
    Element {
        content: Content::Icon(path.into(), size),
        ..default()
    }
    .size(size, size)
}

/// A plan of a level, as large as fits in `room`.
pub fn minimap(level: &Arc<Level>, room: Vec2, tint: Color) -> Element {
    let cells = level.map.size.as_vec2();
    let size = (cells * (room / cells).min_element()).round();
    let plan = Element {
        content: Content::Minimap(level.clone()),
        colour: tint,
        ..default()
    }
    .size(size.x, size.y);
    row(0.0).size(room.x, room.y).centred().with(plan)
}

impl Element {
    pub fn style(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.node);
        self
    }

    pub fn with(mut self, child: Self) -> Self {
        self.children.push(child);
        self
    }

    pub fn with_all(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// Nodes are matched by index from frame to frame, so an absent child leaves a placeholder.
    pub fn maybe(self, child: Option<Self>) -> Self {
        self.with(
            child.unwrap_or_else(|| Self::default().style(|node| node.display = Display::None)),
        )
    }

    pub fn when(self, condition: bool, change: impl FnOnce(Self) -> Self) -> Self {
        if condition { change(self) } else { self }
    }

    pub fn colour(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub fn fill(self, fill: Color) -> Self {
        Self { fill, ..self }.round(RADIUS)
    }

    pub fn edge(self, edge: Color, width: f32) -> Self {
        Self { edge, ..self }.style(|node| node.border = UiRect::all(px(width)))
    }

    pub fn round(self, radius: f32) -> Self {
        self.style(|node| node.border_radius = BorderRadius::all(px(radius)))
    }

    pub fn blocks_pointer(self) -> Self {
        Self {
            blocks_pointer: true,
            ..self
        }
    }

    /// Makes it a button. No two on one screen may have the same intent.
    pub fn on_press(self, intent: Intent) -> Self {
        Self {
            intent: Some(intent),
            blocks_pointer: true,
            ..self
        }
    }

    /// Makes it the button that the keyboard starts on. Without one, that is the first.
    pub fn focused_first(self) -> Self {
        Self {
            is_focused_first: true,
            ..self
        }
    }

    pub fn pad(self, across: f32, down: f32) -> Self {
        self.style(|node| node.padding = UiRect::axes(px(across), px(down)))
    }

    pub fn width(self, width: f32) -> Self {
        self.style(|node| node.width = px(width))
    }

    pub fn height(self, height: f32) -> Self {
        self.style(|node| node.height = px(height))
    }

    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// Shares what is left of its parent equally with the others that grow.
    pub fn grow(self) -> Self {
        self.style(|node| {
            node.flex_grow = 1.0;
            node.flex_shrink = 1.0;
            node.flex_basis = px(0);
            node.min_width = px(0);
            node.min_height = px(0);
        })
    }

    pub fn centred(self) -> Self {
        self.style(|node| {
            node.align_items = AlignItems::Center;
            node.justify_content = JustifyContent::Center;
        })
    }

    pub fn align(self, items: AlignItems) -> Self {
        self.style(|node| node.align_items = items)
    }

    /// Cuts off what does not fit, such as a designer's long name.
    pub fn clipped(self) -> Self {
        self.style(|node| {
            node.overflow = Overflow::clip();
            node.flex_shrink = 1.0;
            node.min_width = px(0);
        })
    }

    /// Words or children run on to further lines.
    pub fn wrapped(mut self) -> Self {
        if let Content::Words { layout, .. } = &mut self.content {
            layout.1 = LineBreak::WordOrCharacter;
        }
        self.style(|node| {
            node.flex_wrap = FlexWrap::Wrap;
            node.flex_shrink = 1.0;
        })
    }

    /// Covers the whole of its parent.
    pub fn cover(self) -> Self {
        self.pin(UiRect::ZERO)
    }

    /// Positions it absolutely, at these distances from its parent's edges.
    pub fn pin(
        self,
        UiRect {
            left,
            right,
            top,
            bottom,
        }: UiRect,
    ) -> Self {
        self.style(|node| {
            node.position_type = PositionType::Absolute;
            node.left = left;
            node.right = right;
            node.top = top;
            node.bottom = bottom;
        })
    }

    /// Moves it without a new layout, which suits what moves every frame.
    pub fn shift(mut self, by: Vec2) -> Self {
        self.transform.translation = Val2::px(by.x, by.y);
        self
    }

    pub fn turn(mut self, radians: f32) -> Self {
        self.transform.rotation = Rot2::radians(radians);
        self
    }
}
