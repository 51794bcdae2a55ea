//! The ways to the core: a flow field for each way of getting about, and for each waypoint.

mod flow_field;

use std::sync::OnceLock;

use bevy::math::Vec2;
pub use flow_field::FlowField;

use super::{Mobility, rules::Rules};
use crate::config::{Cell, Leg, Map};

/// Which flow field an enemy follows.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub mobility: Mobility,
    /// An index into the level's legs, until it has passed its last waypoint.
    pub leg: Option<u8>,
}

/// Most levels need only the field on foot to the core, so the others are made on first use.
pub struct Routes {
    ground: FlowField,
    low_air: OnceLock<FlowField>,
    high_air: OnceLock<FlowField>,
    /// For each leg, by mobility.
    legs: Vec<(Leg, [OnceLock<LegField>; 3])>,
    map: Map,
}

struct LegField {
    field: FlowField,
    /// Metres from its waypoint to the core.
    beyond: f32,
}

impl Routes {
    pub(super) fn new(rules: &Rules, obstacles: impl Iterator<Item = Cell>) -> Self {
        Self {
            ground: FlowField::round(&rules.map, obstacles),
            low_air: OnceLock::new(),
            high_air: OnceLock::new(),
            legs: rules
                .level
                .legs
                .iter()
                .map(|&leg| (leg, Default::default()))
                .collect(),
            map: rules.map.clone(),
        }
    }

    pub fn ground(&self) -> &FlowField {
        &self.ground
    }

    pub(super) fn set_ground(&mut self, ground: FlowField) {
        self.ground = ground;
        for (_, fields) in &mut self.legs {
            fields[Mobility::Ground as usize].take();
        }
    }

    /// The field that leads straight to the core.
    #[inline]
    pub fn field(&self, mobility: Mobility) -> &FlowField {
        match mobility {
            Mobility::Ground => &self.ground,
            Mobility::LowAir => self
                .low_air
                .get_or_init(|| FlowField::new(&self.map, |cell| self.map.is_flyable(cell))),
            Mobility::HighAir => self
                .high_air
                .get_or_init(|| FlowField::new(&self.map, |_| true)),
        }
    }

    fn leg_field(&self, mobility: Mobility, leg: u8) -> &LegField {
        let (Leg { goal, next }, fields) = &self.legs[usize::from(leg)];
        fields[mobility as usize].get_or_init(|| LegField {
            field: self.field(mobility).redirected(&self.map, *goal),
            beyond: self
                .guide(
                    Course {
                        mobility,
                        leg: *next,
                    },
                    Map::centre(*goal),
                )
                .1,
        })
    }

    #[inline]
    pub(super) fn field_for(&self, course: Course) -> &FlowField {
        match course.leg {
            None => self.field(course.mobility),
            Some(leg) => &self.leg_field(course.mobility, leg).field,
        }
    }

    /// The direction to go in from a point, and the metres left to the core.
    #[inline]
    pub(super) fn guide(&self, course: Course, point: Vec2) -> (Vec2, f32) {
        let Some(leg) = course.leg else {
            return self.field(course.mobility).guide(point);
        };
        let LegField { field, beyond } = self.leg_field(course.mobility, leg);
        let (direction, to_waypoint) = field.guide(point);
        (direction, to_waypoint + beyond)
    }

    /// The course from a point on: the next leg, if the point is on this one's waypoint.
    #[inline]
    pub(super) fn onward(&self, mut course: Course, point: Vec2) -> Course {
        while let Some(leg) = course.leg
            && self.field_for(course).is_goal(point)
        {
            course.leg = self.legs[usize::from(leg)].0.next;
        }
        course
    }

    /// Whether an enemy on this course has got into the core at a point.
    #[inline]
    pub(super) fn is_home(&self, course: Course, point: Vec2) -> bool {
        course.leg.is_none() && self.field(course.mobility).is_goal(point)
    }

    /// The cells from `start` to the core, both included, by way of the route that begins with
    /// `leg`. `to_core` is the field to go by, which may be one that a preview gave.
    pub fn path(&self, to_core: &FlowField, start: Cell, mut leg: Option<u8>) -> Vec<Cell> {
        let mut cells = vec![start];
        while let Some(index) = leg {
            let Leg { goal, next } = self.legs[usize::from(index)].0;
            let from = cells[cells.len() - 1];
            cells.extend(to_core.redirected(&self.map, goal).path(from).skip(1));
            leg = next;
        }
        let from = cells[cells.len() - 1];
        cells.extend(to_core.path(from).skip(1));
        cells
    }

    /// Whether an enemy can be in a cell: on a floor or clear of the walls, as it walks or flies,
    /// and with a way to the core if it moves at all.
    pub(super) fn is_footing(&self, cell: Cell, mobility: Mobility, speed: f32) -> bool {
        let has_room = match mobility {
            // One that is set down on a barrier steps off it.
            Mobility::Ground => self.map.is_open_to_hero(cell),
            Mobility::LowAir => self.map.is_flyable(cell),
            Mobility::HighAir => self.map.tile(cell).is_some(),
        };
        has_room && (speed == 0.0 || self.field(mobility).leads_home(cell))
    }

    /// A point, or if there is no way to the core from there, the nearest cell that has one.
    pub(super) fn footing_near(&self, mobility: Mobility, at: Vec2) -> Vec2 {
        let field = self.field(mobility);
        // A live edit can shrink the map from under it.
        let at = at.clamp(Vec2::ZERO, self.map.extent());
        let cell = Map::cell_at(at);
        if field.distance(cell).is_some() {
            return at;
        }
        let mut reaches = (0..)
            .map(|doubling| 1 << doubling)
            .take_while(|&reach| reach < 4 * self.map.size.max_element());
        let nearest = reaches.find_map(|reach: i32| {
            let square = (-reach..=reach)
                .flat_map(|row| (-reach..=reach).map(move |column| cell + Cell::new(column, row)));
            square
                .filter(|&near| field.distance(near).is_some())
                .min_by_key(|&near| near.distance_squared(cell))
        });
        Map::centre(nearest.unwrap_or(self.map.cores[0]))
    }
}
