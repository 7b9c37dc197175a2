//! What the pages that are made for printing share.

use chart::escape;

/// A whole page, which can load nothing from anywhere and run nothing.
pub fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{}</title>\n<style>\n{style}</style>\n\
         </head>\n<body>\n{body}</body>\n</html>\n",
        escape(title),
    )
}

/// A lesson's text, in which `**` starts and ends bold.
pub fn with_bold(text: &str) -> String {
    let parts: Vec<String> = text.split("**").map(|part| escape(&part.replace(['\n', '\t'], " "))).collect();
    let part = |(place, part): (usize, &String)| match place % 2 {
        0 => part.clone(),
        _ if place + 1 == parts.len() => format!("**{part}"),
        _ => format!("<b>{part}</b>"),
    };
    parts.iter().enumerate().map(part).collect()
}
