//! The bar that runs and steps.

use std::time::Duration;

use eframe::egui::{AtomExt, Button, DragValue, Key, Shape, Stroke, TextEdit, Ui, Vec2, vec2};

use super::widgets::{command_button, flat_button};
use crate::controls::wording::number;
use crate::controls::{Command, Controls, Question};
use crate::playback::{Action, Notice};

/// `count` is what is typed as N.
pub(super) fn show(ui: &mut Ui, controls: &mut Controls, count: &mut String) {
    ui.horizontal_centered(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        steps(ui, controls);
        ui.separator();
        many_steps(ui, controls, count);
        ui.separator();
        speed(ui, controls);
    });
}

/// Convex shapes, in points from the middle of an icon. The fonts have no such signs.
type Icon = &'static [&'static [[f32; 2]]];

const RUN: Icon = &[&[[-4.0, -6.0], [6.0, 0.0], [-4.0, 6.0]]];
const PAUSE: Icon = &[&bar(-5.0, -1.5), &bar(1.5, 5.0)];
const STEP: Icon = &[&[[-5.0, -5.0], [2.0, 0.0], [-5.0, 5.0]], &bar(3.0, 5.0)];
const BACK: Icon = &[&[[5.0, 5.0], [-2.0, 0.0], [5.0, -5.0]], &bar(-5.0, -3.0)];
const RESET: Icon =
    &[&[[6.0, 5.0], [0.0, 0.0], [6.0, -5.0]], &[[0.0, 5.0], [-6.0, 0.0], [0.0, -5.0]]];

const fn bar(left: f32, right: f32) -> [[f32; 2]; 4] {
    [[left, -5.0], [right, -5.0], [right, 5.0], [left, 5.0]]
}

fn steps(ui: &mut Ui, controls: &mut Controls) {
    let (run, icon) = if controls.status().is_running { ("Pause", PAUSE) } else { ("Run", RUN) };
    for (label, icon, tip, action) in [
        ("Reset", RESET, "Go back to the start (r)", Action::Reset),
        ("Back", BACK, "Take one step back (S)", Action::StepBack),
        (run, icon, "Run or pause (space)", Action::RunOrPause),
        ("Step", STEP, "Take one step (s)", Action::Step),
    ] {
        let is_main = action == Action::RunOrPause;
        let button =
            Button::new(("".atom_size(vec2(12.0, 12.0)), label)).frame_when_inactive(is_main);
        let button =
            if is_main { button.min_size(vec2(76.0, 28.0)).selected(true) } else { button };
        let response = ui.add(button).accessible_name(label).on_hover_text(tip);
        let middle = response.rect.left_center() + vec2(14.0, 0.0);
        let ink = ui.style().interact_selectable(&response, is_main).text_color();
        for corners in icon {
            let corners = corners.iter().map(|&corner| middle + Vec2::from(corner)).collect();
            ui.painter().add(Shape::convex_polygon(corners, ink, Stroke::NONE));
        }
        if response.clicked() {
            controls.act(action);
        }
    }
}

fn many_steps(ui: &mut Ui, controls: &mut Controls, count: &mut String) {
    let label = ui.label("N");
    let field = TextEdit::singleline(count).desired_width(52.0).margin(vec2(4.0, 4.0));
    let is_entered = ui.add(field).labelled_by(label.id).lost_focus()
        && ui.input(|input| input.key_pressed(Key::Enter));
    for (label, tip, question) in [
        ("Step N", "Run N generations at the set speed (n)", Question::Play),
        ("Jump N", "Run N generations at once (j)", Question::Jump),
    ] {
        if flat_button(ui, label, label, tip).clicked() || is_entered && question == Question::Play
        {
            match question.action(count, None) {
                Ok(action) => controls.act(action),
                Err(error) => controls.notice = Some(Notice::error(&*error)),
            }
        }
    }
}

fn speed(ui: &mut Ui, controls: &mut Controls) {
    command_button(
        ui,
        controls,
        ["Slower", "Slower", "More time between steps ([)"],
        Command::Act(Action::Slower),
    );
    let label = "Milliseconds between steps";
    let mut millis = controls.status().interval.as_millis() as u64;
    let field = DragValue::new(&mut millis).suffix(" ms").update_while_editing(false);
    if ui.add_sized([62.0, 24.0], field).accessible_name(label).on_hover_text(label).changed() {
        controls.act(Action::Interval(Duration::from_millis(millis)));
    }
    let tip = "Less time between steps, and then longer steps (])";
    command_button(ui, controls, ["Faster", "Faster", tip], Command::Act(Action::Faster));
    let every = format!("{} a step", number(&controls.status().every));
    command_button(
        ui,
        controls,
        [&every, &every, "Generations a step (k)"],
        Command::Ask(Question::Every),
    );
}
