//! Constants as functions, because serde takes a default only from a function.

/// `#[serde(default = "hundredths::<50>")]` is 0.5.
pub fn hundredths<const N: u32>() -> f32 {
    N as f32 / 100.0
}

pub fn whole<const N: u32>() -> u32 {
    N
}

pub fn yes() -> bool {
    true
}

/// For `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
