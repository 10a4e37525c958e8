//! Patterns from and to files and the clipboard.

use std::fmt::Display;
use std::path::Path;

use torula::io::{Document, Format, Reader, Warning, WriteOptions};
use torula::life::{Boundary, Pattern, Point, World};

use super::{Event, Outcome, Playback};
use crate::{PictureFormat, PictureOptions};

/// The most live cells that can be copied to the clipboard.
const MAX_COPIED_CELLS: u64 = 1 << 22;

impl Playback {
    fn reader(&self) -> Option<Reader> {
        Some(self.viewer.read_options.clone().with_rules(self.viewer.rules.clone()?))
    }

    pub(super) fn open(&mut self, path: &Path) -> Outcome {
        let mut document = match self.reader() {
            Some(reader) => reader.load(path),
            None => self.viewer.read_options.load(path),
        }?;
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        document.name.get_or_insert_with(|| name.to_string());
        self.adopt(document, format!("Opened {name}"))
    }

    fn read(&self, text: &str) -> Outcome<Document> {
        let document = match self.reader() {
            Some(reader) => reader.read(text.as_bytes()),
            None => self.viewer.read_options.read(text.as_bytes()),
        };
        Ok(document.map_err(|error| format!("The pasted text: {error}"))?)
    }

    pub(super) fn open_text(&mut self, text: &str) -> Outcome {
        self.adopt(self.read(text)?, "Opened the pasted pattern".to_owned())
    }

    pub(super) fn paste(&mut self, text: &str) -> Outcome {
        let Document { world, warnings, .. } = self.read(text)?;
        let (rule, pattern) = (self.engine.rule().clone(), world.pattern().clone().trimmed());
        if pattern.is_empty() {
            return Err("The pasted pattern has no live cells.".into());
        }
        let advice =
            |error: &dyn Display| format!("{error} To open it in place of this world, press O.");
        let fitting = World::builder(pattern).rule(rule.clone()).build();
        let pattern = fitting.map_err(|error| advice(&format!("The pasted pattern: {error}.")))?;
        self.float(pattern.into_pattern(), None).map_err(|error| advice(&error))?;
        let mut hint =
            "Click or press Enter to place it. < > | _ turn it, and Esc drops it".to_owned();
        if *world.rule() != rule {
            hint += &format!(". It was made for {}", world.rule());
        }
        self.say(with_warnings(hint, &warnings));
        Ok(())
    }

    fn adopt(&mut self, mut document: Document, done: String) -> Outcome {
        // The labs' formats do not record edges, so such a file takes the present ones.
        if let Some(edges @ (Boundary::Dead | Boundary::Frozen)) = self.engine.topology().boundary()
            && document.format.is_lab()
        {
            document.world = document.world.into_builder().boundary(edges).build()?;
        }
        let notice = with_warnings(done, &document.warnings);
        self.load(document)?;
        self.pause();
        self.say(notice);
        Ok(())
    }

    pub(super) fn save(&mut self, path: &Path) -> Outcome {
        let document = self.document()?;
        let mut as_what = "";
        let warnings = match PictureFormat::from_path(path) {
            Some(format) => {
                PictureOptions::new()
                    .theme(self.viewer.theme)
                    .draw(&document.world)?
                    .save(path, format)?;
                Vec::new()
            }
            None => {
                let format = document.format.saved_as(path);
                as_what = if format.is_none() { " as RLE" } else { "" };
                let format = format.unwrap_or(Format::Rle);
                let warnings = self.viewer.write_options.save(path, &document, format)?;
                self.is_unsaved = false;
                warnings
            }
        };
        let (generation, path) = (document.world.generation(), path.display());
        self.say(with_warnings(
            format!("Saved generation {generation} in {path}{as_what}"),
            &warnings,
        ));
        Ok(())
    }

    pub(super) fn copy(&mut self) -> Outcome {
        let (document, what) = match self.selection {
            Some(_) => {
                let cells = self.selected_world()?.into_builder().position(Point::ORIGIN);
                (cells.build()?.into(), "selection")
            }
            None => (self.document()?, "pattern"),
        };
        if document.world.pattern().population() > MAX_COPIED_CELLS {
            return Err("There are too many cells to copy. Save them in a file instead.".into());
        }
        let mut rle = Vec::new();
        let warnings = WriteOptions::new().write(&mut rle, &document, Format::Rle)?;
        self.events.push(Event::Copied(String::from_utf8(rle)?));
        self.say(with_warnings(format!("Copied the {what} as RLE"), &warnings));
        Ok(())
    }

    pub(super) fn cut(&mut self) -> Outcome {
        let area = self.selected_area()?;
        self.copy()?;
        self.replace(Some(&area), &Pattern::default())
    }

    /// The present world, with the name and comments that it came with.
    fn document(&self) -> Outcome<Document> {
        let mut document = self.viewer.document.clone();
        document.world = self.engine.to_world()?;
        Ok(document)
    }
}

fn with_warnings(done: String, warnings: &[Warning]) -> String {
    warnings.iter().fold(done, |text, warning| format!("{text}; {warning}")) + "."
}
