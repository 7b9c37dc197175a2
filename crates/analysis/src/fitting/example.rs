//! Real counts to try a fit on.

use super::Model;

/// A table that comes with the program. Show its `credit` wherever it is shown.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub title: &'static str,
    pub credit: &'static str,
    /// The text of a CSV file, with time in its first column.
    pub csv: &'static str,
    /// The model that suits it.
    pub model: Model,
}

pub const HARE_AND_LYNX: Example = Example {
    title: "Hare and lynx, 1900–1920",
    credit: "Thousands of pelts collected by the Hudson's Bay Company, as given in ferric-tensor 0.3.1 (Apache-2.0).",
    csv: include_str!("../../assets/hare-and-lynx.csv"),
    model: Model::LotkaVolterra,
};
