//! Reading zip files within a size limit, which holds for what they unpack to.

use std::io::{self, Cursor, Read, Seek};

use zip::read::ZipFile;
use zip::result::ZipError;
use zip::{CompressionMethod, SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use crate::host::files::Limit;
use crate::host::formats::{HEAD_BYTES, Known};
use crate::host::text::Fault;

pub struct Archive<R> {
    zip: ZipArchive<R>,
    limit: Limit,
    unpacked: u64,
}

/// A file in an archive.
#[derive(Clone)]
pub struct ZipEntry {
    index: usize,
    /// Without its folders, in lower case.
    pub name: String,
    /// The folders that it lies in.
    pub depth: usize,
}

impl ZipEntry {
    /// The name without any ending.
    pub fn stem(&self) -> &str {
        self.name.split('.').next().unwrap_or("")
    }

    fn unreadable(&self, cause: impl std::fmt::Display) -> Fault {
        Fault::new(format!("cannot unzip `{}`: {cause}", self.name))
    }
}

/// Reads as much of a file as tells its format.
pub fn head(source: impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES as u64).read_to_end(&mut head).map(|_| head)
}

pub fn is_zip(head: &[u8]) -> bool {
    head.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

/// Whether a zip is an office document, by the name of its first file.
pub fn is_document(head: &[u8]) -> bool {
    let name = head.get(30..).unwrap_or_default();
    ["[Content_Types]", "_rels/", "docProps/", "word/", "xl/", "mimetype"]
        .iter()
        .any(|start| name.starts_with(start.as_bytes()))
}

pub fn too_large(Limit { kind, megabytes }: Limit) -> Fault {
    Fault::new(format!("larger than the {megabytes} MB limit for a {kind}"))
}

#[expect(deprecated, reason = "nothing else gives the number of a method that has no name")]
fn method_name(method: CompressionMethod) -> String {
    let name = match method.to_u16() {
        1 => "Shrink",
        2..=5 => "Reduce",
        6 | 10 => "Implode",
        14 => "LZMA",
        20 | 93 => "Zstandard",
        95 => "XZ",
        98 => "PPMd",
        99 => "AES encryption",
        number => return format!("method {number}"),
    };
    name.into()
}

impl<R: Read + Seek> Archive<R> {
    pub fn open(source: R, limit: Limit) -> Result<Self, Fault> {
        let zip = ZipArchive::new(source)
            .map_err(|cause| Fault::new(format!("the zip file is damaged or cut short ({cause})")))?;
        Ok(Self { zip, limit, unpacked: 0 })
    }

    /// The files, without the hidden ones that macOS adds.
    pub fn entries(&self) -> Vec<ZipEntry> {
        let entry = |index| {
            let path = self.zip.name_for_index(index)?.ok()?;
            let name = path.rsplit(['/', '\\']).next()?.to_lowercase();
            let depth = path.matches(['/', '\\']).count();
            (!name.is_empty() && !name.starts_with('.')).then_some(ZipEntry { index, name, depth })
        };
        (0..self.zip.len()).filter_map(entry).collect()
    }

    /// A file, unpacked as far as it is read. The limit is then the caller's to keep.
    pub fn stream(&mut self, entry: &ZipEntry) -> Result<ZipFile<'_, R>, Fault> {
        let cause = match self.zip.by_index(entry.index) {
            // `zip` itself would notice another method only at the first read.
            Ok(file) if SUPPORTED_COMPRESSION_METHODS.contains(&file.compression()) => return Ok(file),
            Ok(file) => format!("it is packed with {}, which is not read here", method_name(file.compression())),
            Err(ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED)) => "it needs a password".into(),
            Err(damage) => return Err(entry.unreadable(damage)),
        };
        Err(entry.unreadable(cause).hint("unpack it with 7-Zip or the like, and give the file itself or a plain zip"))
    }

    /// Unpacks a file. The limit is on all the files read, taken together.
    pub fn read(&mut self, entry: &ZipEntry) -> Result<Vec<u8>, Fault> {
        let (limit, room) = (self.limit, self.limit.bytes() - self.unpacked);
        let too_large = || Fault::new(format!("unzipped, it is {}", too_large(limit)));
        let file = self.stream(entry)?;
        if file.size() > room {
            return Err(too_large());
        }
        // The size that the archive declares may be a lie.
        let bytes = limit.read(file).map_err(|cause| entry.unreadable(cause))?;
        let bytes = bytes.filter(|bytes| bytes.len() as u64 <= room).ok_or_else(too_large)?;
        self.unpacked += bytes.len() as u64;
        Ok(bytes)
    }

    /// The one file that `is_wanted`, given its head and its size.
    ///
    /// Where the contents point to several or to none, the first group of `endings` that some file has decides.
    pub fn find(&mut self, is_wanted: impl Fn(&[u8], u64) -> bool, endings: &[&[&str]]) -> Result<ZipEntry, Fault> {
        let (entries, kind) = (self.entries(), self.limit.kind);
        let (mut wanted, mut known, mut closed) = (Vec::new(), Vec::new(), None);
        for entry in &entries {
            let Ok(file) = self.stream(entry).map_err(|fault| closed = Some(fault)) else { continue };
            let (size, head) = (file.size(), head(file).unwrap_or_default());
            wanted.extend(is_wanted(&head, size).then(|| entry.clone()));
            known.extend(Known::of(&head).map(|format| (format, &entry.name)));
        }
        let pool = if wanted.is_empty() { &entries } else { &wanted };
        let with = |endings: &&[&str]| -> Vec<_> {
            pool.iter().filter(|entry| endings.iter().any(|ending| entry.name.ends_with(ending))).cloned().collect()
        };
        let named = endings.iter().map(with).find(|named| !named.is_empty());
        match (named.as_deref().unwrap_or(&wanted), entries.as_slice(), known.into_iter().min()) {
            ([entry], ..) | ([], [entry], None) => Ok(entry.clone()),
            ([], _, Some((format, name))) => {
                Err(format.fault(&format!("the zip file holds no {kind}; `{name}`"), kind))
            }
            ([], ..) => Err(closed.unwrap_or_else(|| Fault::new(format!("the zip file holds no {kind}")))),
            (several, ..) => {
                let list: Vec<_> = several.iter().map(|entry| entry.name.as_str()).collect();
                Err(Fault::new(format!("the zip file holds {} {kind}s: {}", list.len(), list.join(", ")))
                    .hint("unpack it, and give the one to use"))
            }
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
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_be_unpacked_is_refused_with_its_method_and_a_cure() {
        // In the central directory the flags are at 8, and the method at 10.
        for (field, value, cause) in
            [(10, 14, "LZMA"), (10, 93, "Zstandard"), (10, 77, "method 77"), (8, 1, "password")]
        {
            let mut zip = pack(&[("game", b"NES"), ("notes", b"")]);
            let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
            zip[directory + field] = value;
            let found = Archive::open(Cursor::new(zip), Limit::ROM).unwrap().find(|head, _| head == b"NES", &[]);
            let message = found.err().unwrap().to_string();
            assert!(["`game`", cause, "hint: unpack it"].iter().all(|part| message.contains(part)), "{message}");
        }
    }

    #[test]
    fn the_limit_holds_after_unzipping_on_all_files_together_and_whatever_size_is_declared() {
        let read = |bytes: &[u8]| -> Vec<_> {
            let mut archive = Archive::open(Cursor::new(bytes), Limit::LEVEL).unwrap();
            archive.entries().iter().map(|entry| archive.read(entry).map(|bytes| bytes.len())).collect()
        };
        let (half, honest) = (vec![0; 600_000], pack(&[("big.ron", &vec![b' '; 2 << 20])]));
        assert!(matches!(read(&pack(&[("a", &half), ("b", &half)]))[..], [Ok(_), Err(_)]));
        assert!(read(&honest).remove(0).unwrap_err().to_string().contains("larger than the 1 MB limit"));
        let mut lying = honest.clone();
        for at in (0..honest.len()).filter(|&at| honest[at..].starts_with(&(2_u32 << 20).to_le_bytes())) {
            lying[at + 2] = 1;
        }
        assert!(lying != honest && read(&lying)[0].is_err());
    }
}
