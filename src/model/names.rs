//! The macro that parses and prints an enum whose variants users choose by name.

/// Gives an enum `Display`, a `FromStr` that ignores letter case, `NAMES`, and a conversion to
/// an option's value.
macro_rules! names {
    ($choice:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $choice {
            pub(crate) const NAMES: &[&str] = &[$($name),+];
        }

        crate::model::options::values_as_text!($choice);

        impl std::fmt::Display for $choice {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(match self { $(Self::$variant => $name),+ })
            }
        }

        impl std::str::FromStr for $choice {
            type Err = crate::model::Error;

            fn from_str(text: &str) -> crate::model::Result<Self> {
                let name = text.trim().to_ascii_lowercase();
                match name.replace("centre", "center").replace(['_', ' '], "-").as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => {
                        let cause = format!("{} is not {}", crate::model::excerpt(text), $what);
                        let remedy = format!("use {}", crate::model::either(Self::NAMES));
                        Err(crate::model::Error::parameter(cause).remedy(remedy))
                    }
                }
            }
        }
    };
}

pub(crate) use names;
