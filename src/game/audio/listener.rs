//! How loud a position is in each ear.

use bevy::prelude::*;

/// The player listens from the ground at the middle of the view, not from the camera high above it.
pub struct Listener {
    pub at: Vec3,
    pub right: Vec3,
    /// Metres at which a sound has half its strength. It grows with the view, so whatever is on
    /// screen can be heard.
    pub reach: f32,
}

impl Listener {
    /// Left and right.
    pub fn gain(&self, position: Vec3) -> Vec2 {
        let offset = (position - self.at) / self.reach;
        let pan = offset.dot(self.right).clamp(-0.85, 0.85);
        Vec2::new((1.0 - pan).sqrt(), (1.0 + pan).sqrt()) / (1.0 + offset.length_squared())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sound_is_louder_on_its_own_side_and_fainter_far_away() {
        let listener = Listener {
            at: Vec3::new(10.0, 0.0, 10.0),
            right: Vec3::X,
            reach: 20.0,
        };
        assert_eq!(listener.gain(listener.at), Vec2::ONE);
        assert_eq!(
            listener.gain(listener.at + Vec3::Z * 20.0),
            Vec2::splat(0.5)
        );
        let east = listener.gain(listener.at + Vec3::X * 15.0);
        assert!(east.y > 2.0 * east.x);
        assert_eq!(listener.gain(listener.at - Vec3::X * 15.0), east.yx());
    }
}
