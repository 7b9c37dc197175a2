//! The macros that declare settings and their choices.

/// A field's name as a key. One that is a word of Rust's, such as `while`, has `r#` before it.
pub const fn plain_key(field: &'static str) -> &'static str {
    if let [b'r', b'#', ..] = field.as_bytes() { field.split_at(2).1 } else { field }
}

/// Declares a fixed set of settings as a struct, with its defaults, its description and its place in saves.
///
/// Each field is a doc comment (its help), `key: Type = default`, then its label, perhaps `in` its unit, its
/// [`Kind`](crate::settings::Kind), `Live` or `NewWorld`, and perhaps a [`Section`](crate::settings::Section).
/// With `with curves` after its name, its live numbers can follow [curves](crate::settings::Curve).
#[macro_export]
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $name:ident $(with $curves:ident)? {
        $($(#[doc = $doc:literal])+ $key:ident: $type:ty = $default:expr, $label:literal $(in $unit:literal)?, $kind:expr, $applies:ident $(, $section:expr)?;)+
    }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $doc])+ pub $key: $type,)+
            $(pub $curves: $crate::settings::Curves,)?
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)+ $($curves: Default::default(),)? }
            }
        }

        impl $crate::settings::Declared for $name {
            fn describe(&self) -> std::borrow::Cow<'static, [$crate::settings::Setting]> {
                use std::borrow::Cow::Borrowed;
                static TABLE: &[$crate::settings::Setting] = &[$($crate::settings::Setting {
                    key: Borrowed($crate::settings::plain_key(stringify!($key))),
                    label: Borrowed($label),
                    unit: concat!($($unit)?),
                    help: Borrowed(concat!($($doc),+).trim_ascii()),
                    kind: $kind,
                    applies: $crate::settings::Applies::$applies,
                    section: [$($section,)? $crate::settings::Section::MAIN][0],
                },)+];
                $(if !self.$curves.is_empty() {
                    return [TABLE, &self.$curves.describe(TABLE)].concat().into();
                })?
                Borrowed(TABLE)
            }

            $(
                fn curves(&self) -> Option<&$crate::settings::Curves> {
                    Some(&self.$curves)
                }
            )?

            fn get(&self, key: &str) -> Option<$crate::settings::Value> {
                match key {
                    $(_ if key == const { $crate::settings::plain_key(stringify!($key)) } => {
                        Some($crate::settings::Field::to_value(&self.$key))
                    })+
                    _ => None$(.or_else(|| self.$curves.get(key)))?,
                }
            }

            fn store(&mut self, key: &str, value: $crate::settings::Value) {
                match key {
                    $(_ if key == const { $crate::settings::plain_key(stringify!($key)) } => {
                        $crate::settings::Field::store(&mut self.$key, value)
                    })+
                    _ => { $(self.$curves.store(key, value))? }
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
