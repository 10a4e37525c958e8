//! What pops up over the board: questions, the system's file picker, and the help.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use eframe::egui::{Context, Frame, Grid, Id, Key, Modal, RichText, TextEdit, Ui, vec2};

use crate::controls::{Command, Controls, HELP, Question, printable};
use crate::playback::Action;

/// The system's file picker. It blocks until it is answered, so it gets a thread.
#[derive(Debug, Default)]
pub(super) struct Picker(Option<Receiver<Option<Action>>>);

impl Picker {
    fn open(&mut self, question: Question, context: &Context) {
        let (sender, receiver) = mpsc::channel();
        let context = context.clone();
        thread::spawn(move || {
            let picker = rfd::FileDialog::new().set_title(question.title());
            let (path, action): (_, fn(PathBuf) -> Action) = match question {
                Question::Save => (picker.set_file_name("pattern.rle").save_file(), Action::Save),
                _ => (picker.pick_file(), Action::Open),
            };
            // The window may have been closed meanwhile.
            let _ = sender.send(path.map(action));
            context.request_repaint();
        });
        self.0 = Some(receiver);
    }

    pub(super) fn receive(&mut self, controls: &mut Controls) {
        let Some(answer) = self.0.as_ref().and_then(|picker| picker.try_recv().ok()) else {
            return;
        };
        self.0 = None;
        if let Some(action) = answer {
            controls.dialog = None;
            controls.act(action);
        } else if let Some(dialog) = &mut controls.dialog {
            // On a desktop that has no picker, the answer is the same as if it had been canceled.
            dialog.objection = Some("No file was picked. You can type its path above.".to_owned());
        }
    }
}

pub(super) fn ask(context: &Context, controls: &mut Controls, picker: &mut Picker) {
    let Some(dialog) = &mut controls.dialog else { return };
    let question = dialog.question;
    let (mut submitted, mut canceled) = (context.input(|it| it.key_pressed(Key::Enter)), false);
    let response = modal(context, "question").show(context, |ui| {
        ui.set_width(440.0);
        let title = ui.heading(question.title());
        let field = TextEdit::singleline(&mut dialog.answer).margin(vec2(6.0, 5.0));
        let field = ui.add(field.desired_width(f32::INFINITY)).labelled_by(title.id);
        submitted &= field.lost_focus();
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        match &dialog.objection {
            Some(objection) => ui.colored_label(ui.visuals().warn_fg_color, printable(objection)),
            None => ui.label(question.hint()),
        };
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            submitted |= ui.button("OK").clicked();
            canceled = ui.button("Cancel").clicked();
            if matches!(question, Question::Open | Question::Save)
                && ui.add_enabled_ui(picker.0.is_none(), |ui| ui.button("Browse…")).inner.clicked()
            {
                picker.open(question, context);
            }
        });
    });
    if submitted {
        controls.submit();
    } else if canceled || response.should_close() {
        controls.execute(Command::Dismiss);
    }
}

pub(super) fn help(context: &Context, controls: &mut Controls) {
    let (left, right) = HELP.split_at(HELP.len() / 2);
    let row = |ui: &mut Ui, entries: [&(&str, &str); 2]| {
        for (keys, job) in entries {
            ui.label(RichText::new(*keys).monospace().strong());
            ui.label(*job);
        }
        ui.end_row();
    };
    let response = modal(context, "help").show(context, |ui| {
        ui.heading("Keys");
        Grid::new("keys").spacing([18.0, 4.0]).min_row_height(18.0).show(ui, |ui| {
            left.iter().zip(right).for_each(|(left, right)| row(ui, [left, right]));
        });
        ui.add_space(4.0);
        ui.button("Close").clicked()
    });
    controls.shows_help = !(response.inner || response.should_close());
}

fn modal(context: &Context, name: &str) -> Modal {
    Modal::new(Id::unique(name)).frame(Frame::popup(&context.global_style()).inner_margin(16.0))
}
