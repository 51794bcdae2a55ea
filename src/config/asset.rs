//! Values that only the window uses, checked at load all the same.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A file in the config folder or among the built-in assets, such as `models/turrets/sentry_1.glb`.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String")]
pub struct AssetPath(String);

impl AssetPath {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for AssetPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let path = text.replace('\\', "/");
        if path.contains([':', '#']) || path.split('/').any(|part| part.is_empty() || part == "..")
        {
            return Err(format!(
                "`{text}` must name a file inside the config folder, with no `..`, `:`, `#` or leading `/`"
            ));
        }
        Ok(Self(path))
    }
}

/// An sRGB colour, written `"#33ddcc"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Rgb(pub [u8; 3]);

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let value = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = value
            .ok_or_else(|| format!("`{text}` is not a colour such as \"#33ddcc\""))?
            .to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl From<Rgb> for String {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
