//! The first steps, taken on bytes: gzip, then the encoding, then files that are no pattern at all.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use crate::limit::Limit;
use crate::tools::{ReadError, ReadErrorKind, Result, fill};

/// How many bytes are looked at before any is consumed.
const HEAD_BYTES: u64 = 256;

const BUFFER_BYTES: usize = 1 << 16;

/// Files that people mistake for patterns, by their first bytes.
const SIGNATURES: [(&[u8], &str); 15] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet (unpack it, or save it as CSV)"),
    (b"\xD0\xCF\x11\xE0", "a spreadsheet or other Office file (save it as CSV)"),
    (b"{\\rtf", "rich text (save it as plain text)"),
    (b"@RULE", "a rule table"),
    (b"%PDF", "a PDF document"),
    (b"\x89PNG", "a PNG picture"),
    (b"GIF8", "a GIF picture"),
    (b"\xFF\xD8\xFF", "a JPEG picture"),
    (b"P5\n", "a grayscale picture (PGM)"),
    (b"P6\n", "a color picture (PPM)"),
    (b"\xFD7zXZ", "xz data (unpack it first)"),
    (b"\x28\xB5\x2F\xFD", "zstd data (unpack it first)"),
    (b"BZh9", "bzip2 data (unpack it first)"),
    (b"\xFF\xFE\0\0", "UTF-32 text (save it as UTF-8)"),
    (b"\0\0\xFE\xFF", "UTF-32 text (save it as UTF-8)"),
];

type Source<'a> = Box<dyn Read + 'a>;

/// A file's content, inflated, with UTF-16 turned to UTF-8 and any byte-order mark removed.
pub(super) struct Input<'a> {
    pub stream: BufReader<Source<'a>>,
    /// A copy of the first bytes of the stream.
    pub head: Vec<u8>,
    is_gzip: bool,
}

impl<'a> Input<'a> {
    pub(super) fn open(mut source: Source<'a>, max_inflated: u64) -> Result<Self> {
        let mut head = take_head(&mut source)?;
        let is_gzip = head.starts_with(b"\x1F\x8B");
        if is_gzip {
            let member = Some(GzDecoder::new(BufReader::new(rejoined(head, source))));
            source = Box::new(Inflater { member, inflated: 0, max: max_inflated });
            head = take_head(&mut source)?;
        }
        if let Some(&(_, what)) = SIGNATURES.iter().find(|(start, _)| head.starts_with(start)) {
            return Err(ReadError::new(ReadErrorKind::Unrecognized(Some(what))));
        }
        // Released versions read UTF-16 that has no byte-order mark, so that guess must stay.
        let unmarked = match head[..] {
            [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
            [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
            _ => None,
        };
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(unmarked).bom_override(true).strip_bom(true).utf8_passthru(true);
        source = Box::new(decoder.build(rejoined(head, source)));
        head = take_head(&mut source)?;
        let stream = BufReader::with_capacity(BUFFER_BYTES, rejoined(head.clone(), source));
        Ok(Self { stream, head, is_gzip })
    }

    /// Reads gzip data to its end, where the checksum is that tells whether it was damaged.
    pub(super) fn close(mut self) -> Result<()> {
        if self.is_gzip {
            io::copy(&mut self.stream, &mut io::sink())?;
        }
        Ok(())
    }
}

fn take_head(source: &mut Source<'_>) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    source.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

fn rejoined(head: Vec<u8>, rest: Source<'_>) -> Source<'_> {
    // A short head met the end already, and a terminal would wait if it were asked again.
    let rest = if head.len() < HEAD_BYTES as usize { Box::new(io::empty()) } else { rest };
    Box::new(Cursor::new(head).chain(rest))
}

/// A gzip decoder with a limit on its output, and clear errors for bad data.
struct Inflater<'a> {
    /// A gzip file is one member or several in a row. This is `None` after the last.
    member: Option<GzDecoder<BufReader<Source<'a>>>>,
    inflated: u64,
    max: u64,
}

impl Inflater<'_> {
    fn inflate(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            if let length @ 1.. = member.read(buffer)? {
                return Ok(length);
            }
            // Tapes and some archivers pad a member with zeros.
            while fill(member.get_mut())?.starts_with(&[0]) {
                member.get_mut().consume(1);
            }
            let has_more = !member.get_ref().buffer().is_empty();
            self.member =
                self.member.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

impl Read for Inflater<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let refusal = match self.inflate(buffer) {
            Ok(length) => {
                self.inflated += length as u64;
                if self.inflated <= self.max {
                    return Ok(length);
                }
                ReadError::new(Limit::DecompressedBytes.passed(self.max))
            }
            Err(error) => match error.kind() {
                ErrorKind::UnexpectedEof => ReadError::new("the gzip data is cut short"),
                ErrorKind::InvalidInput => ReadError::new("the gzip data is damaged"),
                _ => return Err(error),
            },
        };
        Err(io::Error::other(refusal))
    }
}
