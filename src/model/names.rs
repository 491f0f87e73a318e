//! Choices that are typed by name.

/// Gives an enum `Display`, a `FromStr` that ignores letter case, and `NAMES`.
macro_rules! names {
    ($choice:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $choice {
            pub(crate) const NAMES: &[&str] = &[$($name),+];
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $choice {
            type Err = crate::model::Error;

            fn from_str(text: &str) -> crate::model::Result<Self> {
                match &text.trim().to_ascii_lowercase().replace("centre", "center").replace(['_', ' '], "-")[..] {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(crate::model::Error::parameter(format!(
                        "{} is not {}; use {}", crate::model::excerpt(text), $what, crate::model::either(Self::NAMES)
                    ))),
                }
            }
        }
    };
}

pub(crate) use names;
