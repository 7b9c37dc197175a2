//! Scenarios packed into links.

use super::accepted;
use worlds::share;

/// The text as a link, and as a scenario that must come out of its link unchanged.
pub fn links(bytes: &[u8]) {
    let Some(text) = super::texts::text_in(bytes).filter(|text| !text.is_empty()) else { return };
    accepted(worlds::ALL.open_link(&text));
    accepted(share::link(&text, "seed = 1"));
    if let Some(link) = accepted(share::link("https://example.org/wildgrid.html", &text)) {
        let (file, mut unpacked) = (worlds::ALL.open_link(&link).expect("we packed it"), String::new());
        file.open().and_then(|mut reader| reader.read_to_string(&mut unpacked)).expect("it is in memory");
        assert_eq!(unpacked, text);
    }
}
