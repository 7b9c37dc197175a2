//! The macros that declare settings and their choices.

/// Declares a settings struct with its defaults, its table and its place in saves.
///
/// Each field is a doc comment (its help), `key: Type = default`, then its label, its
/// [`Kind`](crate::sim::core::settings::Kind), and `Live` or `NewWorld`.
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])+ $key:ident: $type:ty = $default:expr, $label:literal, $kind:expr, $applies:ident;)+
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

        impl $crate::sim::core::settings::Declared for $name {
            const TABLE: &'static [$crate::sim::core::settings::Setting<Self>] = &[$(
                $crate::sim::core::settings::Setting {
                    key: stringify!($key),
                    label: $label,
                    doc: concat!($($doc),+),
                    kind: $kind,
                    applies: $crate::sim::core::settings::Applies::$applies,
                    get: |settings| $crate::sim::core::settings::Field::to_value(&settings.$key),
                    store: |settings, value| {
                        if let Some(field) = $crate::sim::core::settings::Field::from_value(value) {
                            settings.$key = field;
                        }
                    },
                },
            )+];
        }

        impl serde::Serialize for $name {
            fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
                $crate::sim::core::settings::serialize(self, out)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<In: serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
                $crate::sim::core::settings::deserialize(input)
            }
        }
    };
}

/// Declares an enum whose variants have the words that users type for them.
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
            pub fn parse(key: &str, text: &str) -> Result<Self, $crate::sim::core::Refusal> {
                $crate::sim::core::settings::Kind::choose(key, text, Self::WORDS).map(|index| Self::ALL[index])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.word())
            }
        }

        impl $crate::sim::core::settings::Field for $name {
            fn to_value(&self) -> $crate::sim::core::settings::Value {
                $crate::sim::core::settings::Value::Choice(self.word().to_owned())
            }

            fn from_value(value: $crate::sim::core::settings::Value) -> Option<Self> {
                Self::parse("", &value.to_string()).ok()
            }
        }
    };
}

pub(crate) use {choice, settings};
