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
        Self(self.0 | other.0)
    }
}
