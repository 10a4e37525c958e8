//! The system's file picker. It blocks until it is answered, so it gets a thread.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use eframe::egui::Context;

use crate::controls::{Controls, Question};
use crate::playback::Action;

/// A missing picker answers as a canceled one does, but sooner than anyone could cancel.
const LEAST_TIME_TO_CANCEL: Duration = Duration::from_millis(500);

#[derive(Debug)]
enum Answer {
    Picked(Action),
    Canceled,
    Missing,
}

#[derive(Debug, Default)]
pub(super) struct Picker(Option<Receiver<Answer>>);

impl Picker {
    pub(super) fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn open(&mut self, question: Question, context: &Context) {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        thread::spawn(move || {
            let (picker, began) =
                (rfd::FileDialog::new().set_title(question.title()), Instant::now());
            let (path, action): (_, fn(PathBuf) -> Action) = match question {
                Question::Save => (picker.set_file_name("pattern.rle").save_file(), Action::Save),
                _ => (picker.pick_file(), Action::Open),
            };
            let none = if began.elapsed() < LEAST_TIME_TO_CANCEL {
                Answer::Missing
            } else {
                Answer::Canceled
            };
            // The window may have been closed meanwhile.
            let _ = sender.send(path.map(action).map_or(none, Answer::Picked));
            context.request_repaint();
        });
        self.0 = Some(receiver);
    }

    pub(super) fn receive(&mut self, controls: &mut Controls) {
        let Some(answer) = self.0.as_ref().and_then(|picker| picker.try_recv().ok()) else {
            return;
        };
        self.0 = None;
        match (answer, controls.dialog()) {
            (Answer::Picked(action), _) => {
                controls.popup = None;
                controls.act(action);
            }
            (Answer::Missing, Some(dialog)) => {
                dialog.object(
                    "This system has no file picker. Choose from the list, or type a path.",
                );
            }
            _ => {}
        }
    }
}
