//! The macros that declare settings and their choices.

/// Declares a fixed set of settings as a struct, with its defaults, its description and its place in saves.
///
/// Each field is a doc comment (its help), `key: Type = default`, then its label, its
/// [`Kind`](crate::settings::Kind), `Live` or `NewWorld`, and perhaps a [`Section`](crate::settings::Section).
#[macro_export]
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])+ $key:ident: $type:ty = $default:expr, $label:literal, $kind:expr, $applies:ident $(, $section:expr)?;)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $key: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        impl $crate::settings::Declared for $name {
            fn describe(&self) -> std::borrow::Cow<'static, [$crate::settings::Setting]> {
                use std::borrow::Cow::Borrowed;
                static TABLE: &[$crate::settings::Setting] = &[$($crate::settings::Setting {
                    key: Borrowed(stringify!($key)),
                    label: Borrowed($label),
                    help: Borrowed(concat!($($doc),+).trim_ascii()),
                    kind: $kind,
                    applies: $crate::settings::Applies::$applies,
                    section: [$($section,)? $crate::settings::Section::MAIN][0],
                },)+];
                Borrowed(TABLE)
            }

            fn get(&self, key: &str) -> Option<$crate::settings::Value> {
                match key {
                    $(stringify!($key) => Some($crate::settings::Field::to_value(&self.$key)),)+
                    _ => None,
                }
            }

            fn store(&mut self, key: &str, value: $crate::settings::Value) {
                match key {
                    $(stringify!($key) => $crate::settings::Field::store(&mut self.$key, value),)+
                    _ => {}
                }
            }
        }

        impl serde::Serialize for $name {
            fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
                $crate::settings::serialize(self, out)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<In: serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
                $crate::settings::deserialize(input)
            }
        }
    };
}

/// Declares an enum whose variants have the words that users type for them.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];
            pub const WORDS: &'static [&'static str] = &[$($word),+];

            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            /// Reads the word in any case; `key` names the field in a refusal.
            pub fn parse(key: &str, text: &str) -> Result<Self, $crate::Refusal> {
                $crate::settings::Kind::choose(key, text, Self::WORDS).map(|index| Self::ALL[index])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl $crate::settings::Field for $name {
            fn to_value(&self) -> $crate::settings::Value {
                $crate::settings::Value::Choice(self.word().to_owned())
            }

            fn store(&mut self, value: $crate::settings::Value) {
                *self = Self::parse("", &value.to_string()).unwrap_or(*self);
            }
        }
    };
}
