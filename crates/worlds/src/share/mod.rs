//! A scenario packed into a link, or into a copy of `wildgrid.html`.
//!
//! Both hold `open=` and then the text, as zlib in base64 for addresses. zlib's checksum shows any damage.

#[cfg(test)]
mod tests;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use engine::Refusal;
use engine::words::grouped;
use flate2::Compression;
use flate2::read::ZlibEncoder;
use std::io::Read;
use std::ops::Range;
use tables::{File, FileError, text};

/// The name of the page that holds the whole program.
pub const PAGE: &str = "wildgrid.html";

pub(crate) const PREFIX: &str = "open=";
/// The first line of what is packed. A text without it was packed by release 0.2.
pub(crate) const HEADING: &str = "# 2\n";
/// Where a page holds its scenario.
const POCKET: [&str; 2] = ["<script id=\"inside\" type=\"text/plain\">", "</script>"];
/// Safari takes no address much longer than this.
pub(crate) const LONGEST_LINK: usize = 64_000;
/// The longest address that Google Classroom takes.
const LONGEST_IN_CLASSROOM: usize = 2024;
/// What a link or a page may unpack to.
pub(crate) const MOST_BYTES: u64 = 32 << 20;

/// A link that opens `scenario` in the page at `address`. The scenario must name no other file.
/// The address's query and login are left out, since a learning platform keeps its user's access token there.
pub fn link(address: &str, scenario: &str) -> Result<String, Refusal> {
    let address = address.trim().split(['#', '?']).next().unwrap_or_default();
    let is_whole = |(scheme, rest): &(&str, &str)| {
        ["https", "http", "file"].iter().any(|known| known.eq_ignore_ascii_case(scheme)) && !rest.is_empty()
    };
    let Some((scheme, rest)) = address.split_once("://").filter(is_whole) else {
        return Err(Refusal::new(format!(
            "The address must say where {PAGE} is, in full, such as https://example.org/{PAGE}."
        )));
    };
    let login = rest.split('/').next().and_then(|host| host.rfind('@')).map_or(0, |at| at + 1);
    let link = format!("{scheme}://{}#{}", rest[login..].replace(' ', "%20"), pack(scenario)?);
    if link.len() > LONGEST_LINK {
        return Err(Refusal::new(format!(
            "The link would have {} characters, and the limit is {}; save it as a page instead.",
            grouped(link.len() as u64),
            grouped(LONGEST_LINK as u64)
        )));
    }
    Ok(link)
}

/// Where a link will not work, if there is such a place.
pub fn caution(link: &str) -> Option<String> {
    if link.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("file")) {
        return Some("It works only on this computer. For others, save it as a page.".to_owned());
    }
    let [own, most] = [link.len(), LONGEST_IN_CLASSROOM].map(|length| grouped(length as u64));
    (link.len() > LONGEST_IN_CLASSROOM).then(|| {
        format!("It has {own} characters, and Google Classroom takes {most}: there, hand out a page.")
    })
}

/// A copy of the `blank` page that opens on `scenario`, in place of whatever it held.
pub fn page(blank: Option<&dyn File>, scenario: &str) -> Result<String, FileError> {
    let missing = format!("A page is made from {PAGE}, which is not beside the program; put a copy there.");
    let blank = blank.ok_or_else(|| FileError::input(missing))?;
    let mut page = text::read(blank, &mut Default::default())?;
    let foreign = || FileError::content(blank.name(), format!("is not Wildgrid's own {PAGE}"));
    page.replace_range(pocket(&page).ok_or_else(foreign)?, &pack(scenario)?);
    Ok(page)
}

/// What a page holds, packed, unless it is blank.
pub fn inside(page: &str) -> Option<&str> {
    pocket(page).map(|place| &page[place]).filter(|packed| !packed.is_empty())
}

fn pack(scenario: &str) -> Result<String, Refusal> {
    if (HEADING.len() + scenario.len()) as u64 > MOST_BYTES {
        return Err(Refusal::new("This world is too large for a link or a page; use Save instead."));
    }
    let mut zipped = Vec::new();
    let mut zipper = ZlibEncoder::new(HEADING.as_bytes().chain(scenario.as_bytes()), Compression::best());
    zipper.read_to_end(&mut zipped).expect("memory takes any bytes");
    Ok(format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(zipped)))
}

fn pocket(page: &str) -> Option<Range<usize>> {
    let start = page.find(POCKET[0])? + POCKET[0].len();
    Some(start..start + page[start..].find(POCKET[1])?)
}
