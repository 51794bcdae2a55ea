//! The layers that everything solid is on.

use std::ops::BitOr;

use bevy_rapier3d::{
    prelude::{CollisionGroups, Group},
    rapier::prelude::InteractionGroups,
};

/// A set of layers: Rapier's collision groups under the game's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers(Group);

impl Layers {
    pub const ENEMY: Self = Self(Group::GROUP_1);
    pub const WALL: Self = Self(Group::GROUP_2);
    /// Always also `WALL`.
    pub const PORTALABLE: Self = Self(Group::GROUP_3);
    pub const BARRIER: Self = Self(Group::GROUP_4);
    pub const GROUND: Self = Self(Group::GROUP_5);
    pub const HERO: Self = Self(Group::GROUP_6);
    /// Raised plots and low walls, which stop sight and shots from the ground and not from a plot.
    pub const LOW: Self = Self(Group::GROUP_7);
    /// The space over a pit or an empty cell, which stops only those who walk.
    pub const DROP: Self = Self(Group::GROUP_8);
    /// All that the hero cannot walk through.
    pub const IMPASSABLE: Self = Self::WALL.with(Self::LOW).with(Self::DROP);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0.union(other.0))
    }

    /// What stops sight and shots, from a plot or from the ground.
    pub fn blocking(is_raised: bool) -> Self {
        if is_raised {
            Self::WALL
        } else {
            Self::WALL.with(Self::LOW)
        }
    }

    /// Whether the two sets share a layer.
    pub fn intersects(self, other: Self) -> bool {
        self.0.intersects(other.0)
    }

    /// The groups of a collider on these layers.
    pub(super) fn membership(self) -> InteractionGroups {
        CollisionGroups::new(self.0, Group::ALL).into()
    }

    /// The groups of a query for these layers.
    pub(super) fn filter(self) -> InteractionGroups {
        CollisionGroups::new(Group::ALL, self.0).into()
    }

    pub(super) fn of(groups: InteractionGroups) -> Self {
        Self(Group::from_bits_retain(groups.memberships.bits()))
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}
