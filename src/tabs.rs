//! The list of the worlds' tabs.

use tab::{AnyWorldTab, WorldTabs};

/// One for each of [`worlds::ALL`], which gives their order.
pub const WORLD_TABS: WorldTabs = WorldTabs {
    scenes: worlds::ALL,
    tabs: &[
        AnyWorldTab::of::<meadow_tab::MeadowTab>(),
        AnyWorldTab::of::<ocean_tab::OceanTab>(),
        AnyWorldTab::of::<foodweb_tab::WebTab>(),
        AnyWorldTab::of::<cup_tab::CupTab>(),
    ],
};
