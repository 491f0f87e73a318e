//! How an option is declared.
//!
//! Each layer declares its own options with [`options!`], in a struct whose fields its code reads.
//! All else follows from that one declaration: the flag and its help, Python's keyword and its
//! stub, the page's query, the recipe, the check for idle options and a pyramid's identity.

mod field;
mod form;
pub mod forms;
mod given;
pub mod running;
mod setting;
mod value;

pub use self::field::Field;
pub use self::form::{Arity, Dashes, Form, Syntax};
pub use self::given::{COMMAND, Entry, Given};
pub use self::setting::{Changes, Declaration, Inputs, Need, Role, Setting};
pub use self::value::Value;
pub(crate) use self::value::values_as_text;
use super::Result;

/// A struct of options, as [`options!`] makes it.
pub trait Group {
    /// Its options, in the order of their declarations.
    fn declared(&self) -> &'static [Setting];

    /// Replaces the value of one of its own options.
    fn set(&mut self, setting: Setting, value: &Value) -> Result<()>;

    /// The options that are not at their defaults.
    fn given(&self) -> Given;
}

/// Declares a struct of options, with a [`Setting`] for each, by which messages name it.
///
/// ```text
/// options! {
///     pub struct Appearance {
///         /// The colour of the lettering                  The help.
///         text_color: Option<Color> = TEXT_COLOR {         The field, and the setting.
///             name: "text-color",
///             form: forms::COLOR,                          How a value is read and written.
///             default: Color::BLACK,                       This line may be left out.
///             rust: "Output::text_color",                  Any other fields of `Declaration`.
///             ..LETTERING
///         }
///     }
///     beside {
///         pub font: Option<Font>,                          Any fields that are no options.
///     }
/// }
/// ```
///
/// A field is a plain value, an `Option` or a `Vec`: see [`Field`].
macro_rules! options {
    (
        $(#[$attribute:meta])*
        pub struct $group:ident {$(
            $(#[doc = $help:literal])+
            $field:ident: $type:ty = $setting:ident {
                name: $name:literal,
                form: $form:expr,
                $($rest:tt)*
            }
        )+}
        $(beside {$(
            $(#[$plain_attribute:meta])*
            $visibility:vis $plain:ident: $plain_type:ty,
        )+})?
    ) => {
        $(#[$attribute])*
        pub struct $group {
            $(pub(crate) $field: $type,)+
            $($($(#[$plain_attribute])* $visibility $plain: $plain_type,)+)?
        }

        $(pub const $setting: $crate::model::options::Setting =
            $crate::model::options::Setting::of(&$crate::model::options::Declaration {
                name: $name,
                help: &[$($help),+],
                syntax: $form.syntax_in::<$type>(),
                default: || $form.write_any(options!(@default $($rest)*)),
                ..options!(@rest $($rest)*)
            });
        )+

        impl Default for $group {
            fn default() -> Self {
                Self {
                    $($field: $form.unset(options!(@default $($rest)*)),)+
                    $($($plain: Default::default(),)+)?
                }
            }
        }

        impl $crate::model::options::Group for $group {
            fn declared(&self) -> &'static [$crate::model::options::Setting] {
                &[$($setting),+]
            }

            fn set(
                &mut self,
                setting: $crate::model::options::Setting,
                value: &$crate::model::options::Value,
            ) -> $crate::model::Result<()> {
                $(if setting == $setting {
                    self.$field = $form.read_field(value, options!(@default $($rest)*))?;
                })+
                Ok(())
            }

            fn given(&self) -> $crate::model::options::Given {
                let mut given = $crate::model::options::Given::default();
                $(given.add($setting, &$form, &self.$field);)+
                given
            }
        }
    };
    (@default default: $default:expr, $($rest:tt)*) => { Some($default) };
    (@default $($rest:tt)*) => { None };
    (@rest default: $default:expr, $($rest:tt)*) => { options!(@rest $($rest)*) };
    (@rest ..$shared:expr) => { $shared };
    (@rest $($rest:tt)*) => { $crate::model::options::Declaration { $($rest)* } };
}

pub(crate) use options;
