//! The pieces that the report and the index are built from.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::picture::canvas::palette::{BLUE, GREEN, IN_THE_DARK, INK, MUTED, ORANGE, PANEL, PAPER, RED, RULE};
use crate::picture::canvas::{Font, Legend, Markup, Picture, Svg, escape, point};

/// The page can load nothing from anywhere, so it works offline.
const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn document(title: &str, body: &str) -> String {
    let (title, style) = (escape(&Font::new(1.0).fit(title, 120.0)), include_str!("report.css"));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title} – wreck</title>\n<style>\n{}{style}</style>\n</head>\n\
         <body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n\
         <footer>Made by wreck. “Optimal” means proved under the stated rules and costs.</footer>\n</body>\n</html>\n",
        colors()
    )
}

/// The palette as CSS. In dark mode it also recolours the drawings, since a style outranks an attribute.
fn colors() -> String {
    let variables = [
        ("paper", PAPER),
        ("panel", PANEL),
        ("rule", RULE),
        ("muted", MUTED),
        ("ink", INK),
        ("red", RED),
        ("orange", ORANGE),
        ("blue", BLUE),
        ("green", GREEN),
    ];
    let (mut by_day, mut by_night, mut drawings) = (String::new(), String::new(), String::new());
    for (light, dark) in IN_THE_DARK {
        if let Some((name, _)) = variables.iter().find(|(_, color)| color == light) {
            by_day.put(format_args!("--{name}:{light};"));
            by_night.put(format_args!("--{name}:{dark};"));
        }
        drawings.put(format_args!("[fill=\"{light}\"]{{fill:{dark}}}[stroke=\"{light}\"]{{stroke:{dark}}}\n"));
    }
    format!(":root{{{by_day}}}\n@media screen and (prefers-color-scheme:dark){{\n:root{{{by_night}}}\n{drawings}}}\n")
}

/// A drawing that scrolls sideways on a phone, where it would be too small to read.
pub fn figure(title: &str, width: f64, height: f64, drawing: &Svg) -> String {
    format!("<figure class=\"wide\">\n{}</figure>\n", Picture::new(title, width, height, drawing).svg())
}

pub fn legend(legend: &Legend) -> String {
    let mut html = String::from("<ul class=\"legend\">\n");
    for (label, sample) in legend.entries() {
        let sample = Picture::new("", 34.0, 28.0, &Svg::of(|svg| svg.place(point(17.0, 14.0), 1.0, sample)));
        html.put(format_args!("<li><span aria-hidden=\"true\">{}</span>{}</li>\n", sample.svg(), escape(label)));
    }
    html + "</ul>\n"
}

/// `rows` is HTML.
pub fn table(header: &[&str], rows: &str) -> String {
    let mut html = String::from("<div class=\"table\"><table>\n<thead><tr>");
    for name in header {
        html.put(format_args!("<th>{}</th>", escape(name)));
    }
    format!("{html}</tr></thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n")
}

pub fn row(name: &str, values: impl IntoIterator<Item = String>) -> String {
    format!("<tr><th>{}</th>{}</tr>\n", escape(name), cells(values))
}

pub fn cells(values: impl IntoIterator<Item = String>) -> String {
    values.into_iter().fold(String::new(), |html, value| html + "<td>" + &escape(&value) + "</td>")
}

pub fn data_url(media_type: &str, contents: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(contents))
}
