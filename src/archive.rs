//! Reading zip files within a size limit, which holds for what they unpack to.

use std::io::Cursor;

use zip::ZipArchive;

use crate::files::Limit;
use crate::text::Fault;

pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    limit: Limit,
    unpacked: u64,
}

/// A file in an archive.
pub struct Entry {
    index: usize,
    /// Without its folders, in lower case.
    pub name: String,
}

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Refuses the kinds of archive that are not read here.
pub fn refuse_other_archives(bytes: &[u8]) -> Result<(), Fault> {
    let signatures: [(&[u8], &str); 3] = [(b"7z\xBC\xAF", "7z"), (b"Rar!", "RAR"), (b"\x1F\x8B\x08", "gzip")];
    match signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature)) {
        Some((_, kind)) => Err(Fault::new(format!("this is a {kind} archive")).hint("unpack it; only zip is read")),
        None => Ok(()),
    }
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8], limit: Limit) -> Result<Self, Fault> {
        let zip = ZipArchive::new(Cursor::new(bytes))
            .map_err(|cause| Fault::new(format!("the zip file is damaged or cut short ({cause})")))?;
        Ok(Self { zip, limit, unpacked: 0 })
    }

    /// The files, without the hidden ones that macOS adds.
    pub fn entries(&self) -> Vec<Entry> {
        let entry = |index| {
            let path = self.zip.name_for_index(index)?.ok()?;
            let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
            (!name.is_empty() && !name.starts_with('.')).then_some(Entry { index, name })
        };
        (0..self.zip.len()).filter_map(entry).collect()
    }

    /// Unpacks a file. The limit is on all the files read, taken together.
    pub fn read(&mut self, entry: &Entry) -> Result<Vec<u8>, Fault> {
        let Limit { kind, megabytes } = self.limit;
        let too_large = || Fault::new(format!("unzipped, it is larger than the {megabytes} MB limit for a {kind}"));
        let unreadable = |cause: String| Fault::new(format!("cannot unzip `{}`: {cause}", entry.name));
        let room = self.limit.bytes() - self.unpacked;
        let file = self.zip.by_index(entry.index).map_err(|cause| unreadable(cause.to_string()))?;
        if file.size() > room {
            return Err(too_large());
        }
        // The size that the archive declares may be a lie.
        let bytes = self.limit.read(file).map_err(|cause| unreadable(cause.to_string()))?;
        let bytes = bytes.filter(|bytes| bytes.len() as u64 <= room).ok_or_else(too_large)?;
        self.unpacked += bytes.len() as u64;
        Ok(bytes)
    }

    /// Unpacks the one file with one of these endings, or the only file there is.
    pub fn read_only_one(&mut self, endings: &[&str]) -> Result<Vec<u8>, Fault> {
        let mut entries = self.entries();
        if entries.len() > 1 {
            entries.retain(|entry| endings.iter().any(|ending| entry.name.ends_with(ending)));
        }
        let kind = self.limit.kind;
        match entries.as_slice() {
            [entry] => self.read(entry),
            [] => Err(Fault::new(format!("the zip file holds no {kind} ({})", endings.join(" or ")))),
            several => Err(Fault::new(format!("the zip file holds {} {kind}s", several.len()))
                .hint("unpack it, and give the one to use")),
        }
    }
}

/// A zip of these files. It bears no date, so the same files give the same bytes.
pub fn pack(files: &[(&str, &[u8])]) -> Vec<u8> {
    use std::io::Write;
    let pack = || {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT.system(zip::System::Dos))?;
            zip.write_all(contents)?;
        }
        zip.finish()
    };
    pack().expect("writing to memory cannot fail").into_inner()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_holds_after_unzipping_whatever_size_is_declared() {
        let honest = pack(&[("big.ron", &vec![b' '; 2 << 20])]);
        let mut lying = honest.clone();
        for at in 0..lying.len() - 4 {
            if lying[at..at + 4] == (2_u32 << 20).to_le_bytes() {
                lying[at + 2] = 1;
            }
        }
        assert_ne!(lying, honest);
        let read = |bytes| Archive::open(bytes, Limit::LEVEL).unwrap().read_only_one(&[]).map(|bytes| bytes.len());
        assert!(read(&honest).unwrap_err().to_string().contains("larger than the 1 MB limit"));
        assert!(read(&lying).is_err());
    }

    #[test]
    fn the_limit_is_on_all_files_together() {
        let half = vec![0; 600_000];
        let bytes = pack(&[("a", &half), ("b", &half)]);
        let mut archive = Archive::open(&bytes, Limit::LEVEL).unwrap();
        let read: Vec<bool> = archive.entries().iter().map(|entry| archive.read(entry).is_ok()).collect();
        assert_eq!(read, [true, false]);
    }
}
