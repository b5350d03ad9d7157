//! Writes a BK2 file, with the header, comments and settings that it was read with if there are any.

use super::{COMMENTS, HEADER, INPUT_LOG, SUBTITLES, SYNC_SETTINGS, comment, is_set, log, subtitle, sync_settings};
use crate::host::archive;
use crate::movie::lines::{Lines, key_and_value};
use crate::movie::original::Original;
use crate::movie::{Format, Movie, RomHash, Subtitle};

/// What is added to a header that lacks it, so that `BizHawk` can start the movie.
const NEEDED: [&str; 3] = ["MovieVersion", "Platform", "Core"];
const HASHES: [&str; 2] = ["MD5", "SHA1"];
/// A subtitle stays until the next one, and at most this many frames.
const LONGEST_SUBTITLE: usize = 300;

pub fn write(movie: &Movie) -> Vec<u8> {
    let (own, none) = (movie.original_in(Format::Bk2), Original::default());
    let members = own.unwrap_or(&none);
    // Where a movie has no settings its core's defaults hold, and that need not be the core that ours are for.
    let settings = sync_settings::write(movie, own.map(|own| &own.sync_settings[..]));
    let files: [(&str, &[u8]); 5] = [
        (HEADER, &header(movie, own.map(|own| &own.header)).0),
        (COMMENTS, &comments(&movie.comments, &members.comments).0),
        (SUBTITLES, &subtitles(&movie.subtitles, &members.subtitles).0),
        (SYNC_SETTINGS, &settings),
        (INPUT_LOG, &log::write(movie, members.log_layout.as_ref()).into_bytes()),
    ];
    archive::pack(&files)
}

fn header(movie: &Movie, own: Option<&Lines>) -> Lines {
    let mut unstated = settings(movie);
    let mut out = Lines::default();
    if let Some(own) = own {
        let lacks_hash = HASHES.iter().all(|key| own.value(key).and_then(|hash| RomHash::parse(&hash)).is_none());
        let is_of_rom = |key: &str| HASHES.contains(&key) || key == "GameName";
        let is_stale = |key: &str| (is_of_rom(key) && movie.has_other_rom()) || (HASHES.contains(&key) && lacks_hash);
        unstated.retain(|(key, _)| NEEDED.contains(key) || is_stale(key));
        for line in own.iter() {
            let text = line.ascii();
            let (key, value) = key_and_value(&text);
            // `BizHawk` takes a movie's length from these counts if it finds them, and they are not known here.
            let is_count = matches!(key, "CycleCount" | "VBlankCount");
            if !(is_count || is_stale(key) || (key == "PAL" && is_set(value) && movie.region().is_none())) {
                unstated.retain(|setting| setting.0 != key);
                out.keep(&line);
            }
        }
    }
    out.add_all(unstated.iter().map(|(key, value)| format!("{key} {value}")));
    out
}

/// The header of a movie that has none of its own.
fn settings(movie: &Movie) -> Vec<(&'static str, String)> {
    let fixed = [("MovieVersion", "BizHawk v2.0.0"), ("Platform", "NES"), ("Core", "NesHawk")];
    let mut settings: Vec<_> = fixed.map(|(key, value)| (key, value.into())).into();
    settings.push(("GameName", movie.rom_name.clone()));
    settings.extend(movie.comments_on("author").take(1).map(|author| ("Author", author.into())));
    settings.push(("rerecordCount", movie.rerecords.to_string()));
    for key in HASHES {
        let hash = movie.rom_hashes.iter().find(|hash| hash.is_md5() == (key == "MD5"));
        settings.extend(hash.map(|hash| (key, hash.hex().to_uppercase())));
    }
    settings.extend(movie.savestate.as_ref().map(|_| ("StartsFromSavestate", "True".into())));
    settings.extend(movie.region().map(|_| ("PAL", "1".into())));
    settings
}

fn comments(mut comments: &[String], own: &Lines) -> Lines {
    let mut out = Lines::default();
    for line in own.iter() {
        match comment(&line) {
            Some(comment) => out.keep_comment(&line, &comment, &mut comments),
            None => out.keep(&line),
        }
    }
    out.add_all(comments);
    out
}

fn subtitles(mut subtitles: &[Subtitle], own: &Lines) -> Lines {
    let mut out = Lines::default();
    for line in own.iter() {
        out.keep_subtitle(&line, subtitle(&line), &mut subtitles);
    }
    for (index, Subtitle { frame, text, .. }) in subtitles.iter().enumerate() {
        let until_next = subtitles.get(index + 1).and_then(|next| next.frame.checked_sub(*frame));
        let duration = until_next.unwrap_or(usize::MAX).saturating_sub(1).min(LONGEST_SUBTITLE);
        out.add(&format!("subtitle {frame} 8 8 {duration} FFFFFFFF {text}"));
    }
    out
}
