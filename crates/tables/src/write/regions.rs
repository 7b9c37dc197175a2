//! Where decimals are written with a comma. It is a matter of region, and not of language: German has a point in
//! Switzerland, and English a comma in South Africa.

const COMMA_REGIONS: &str = "AD AL AM AO AR AT AX AZ BA BE BF BG BI BJ BL BO BR BY CD CF CG CI CL CM CO CR CU CV \
    CY CZ DE DJ DK DZ EC EE ES FI FO FR GA GE GF GL GN GP GQ GR GW HR HT HU ID IS IT KG KM KZ LT LU LV MA MC MD ME \
    MF MG MK ML MQ MR MZ NC NE NL NO PF PL PM PT PY RE RO RS RU RW SE SI SK SM SN SR ST TD TG TJ TL TM TN TR UA UY \
    UZ VA VE VN WF XK YT ZA";

/// For a locale that names no region.
const COMMA_LANGUAGES: &str = "af az be bg bs ca cs da de el es et eu fi fo fr gl hr hu hy id is it ka kk ky lb lt \
    lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";

/// Whether a locale such as `de-CH`, `sr-Latn-RS` or `de_AT.UTF-8` has a decimal comma.
pub(super) fn has_decimal_comma(locale: &str) -> bool {
    let mut parts = locale.split(['.', '@']).next().unwrap_or(locale).split(['-', '_']);
    let language = parts.next().unwrap_or_default();
    let is_among = |list: &str, code: &str| list.split(' ').any(|own| own.eq_ignore_ascii_case(code));
    // A script has four letters, and a single letter opens an extension.
    match parts.take_while(|part| part.len() > 1).find(|part| part.len() < 4) {
        // In these two, French speakers differ from their neighbours.
        Some(region) if is_among("CA CH", region) => is_among("fr", language),
        Some(region) => is_among(COMMA_REGIONS, region),
        None => is_among(COMMA_LANGUAGES, language),
    }
}
