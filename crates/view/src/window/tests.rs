use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::accesskit::{Role, Toggled};
use eframe::egui::{DroppedFile, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Shape};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use torula::life::{Point, World};

use super::*;
use crate::controls::Popup;
use crate::testing::{ACROSS, DOWN, GLIDER_RLE, blinker, rows_on_screen, wait_until, world};

/// The app is made in the first frame, when there is a context.
struct Rig(Harness<'static, Option<App>>);

impl Rig {
    fn new(viewer: Viewer) -> Self {
        let show = move |ui: &mut Ui, app: &mut Option<App>| {
            let open = || App::new(Prepared::new(&viewer).unwrap(), viewer.sizing, ui).unwrap();
            app.get_or_insert_with(open).show(ui);
        };
        let mut rig =
            Self(Harness::builder().with_size(LEAST_SIZE * 1.1).build_ui_state(show, None));
        rig.settle();
        rig
    }

    fn controls(&self) -> &Controls {
        &self.0.state().as_ref().unwrap().controls
    }

    fn board(&self) -> String {
        rows_on_screen(self.controls())
    }

    fn settle(&mut self) {
        // What the last update brings up takes a few more frames to show.
        let mut idle_frames = 0;
        wait_until(|| {
            self.0.step();
            idle_frames = if self.controls().is_busy() { 0 } else { idle_frames + 1 };
            idle_frames > 4
        });
    }

    fn click(&mut self, label: &str) {
        self.0.get_by_role_and_label(Role::Button, label).click();
        self.settle();
    }

    /// Clicks through menus.
    fn choose(&mut self, path: &[&str]) {
        path.iter().for_each(|label| self.click(label));
    }

    fn press(&mut self, key: Key) {
        self.0.key_press(key);
        self.settle();
    }

    fn type_in(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.send(Event::Text(key.into())));
    }

    /// Stands in for the desktop, which takes what is copied and hands it back to be pasted.
    fn copy(&mut self) -> String {
        self.0.event(Event::Copy);
        let mut copied = None;
        wait_until(|| {
            self.0.step();
            for command in &self.0.output().platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    copied = Some(text.clone());
                }
            }
            copied.is_some()
        });
        copied.unwrap()
    }

    fn click_cell(&mut self, row: i32, col: i32) {
        self.drag(PointerButton::Primary, self.middle_of(row, col), self.middle_of(row, col));
    }

    fn send(&mut self, event: Event) {
        self.0.event(event);
        self.settle();
    }

    fn answer(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.0.key_press(Key::Enter);
        self.settle();
    }

    fn middle_of(&self, row: i32, col: i32) -> Pos2 {
        let cell = Point::new(row, col);
        let [rows, cols] = self.controls().camera.place(&Bounds::spanning(&cell, &cell));
        let offset = vec2((cols.start + cols.end) as f32, (rows.start + rows.end) as f32) / 2.0;
        self.0.get_by_label("Board").rect().min + offset
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let modifiers = Modifiers::NONE;
        for (pos, pressed) in [(from, true), (to, false)] {
            self.0.event(Event::PointerMoved(pos));
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    #[track_caller]
    fn assert_shows(&self, text: &str) {
        assert!(self.0.query_all_by_label_contains(text).next().is_some(), "no {text:?}");
    }
}

#[test]
fn the_labs_buttons_step_and_reset() {
    let mut rig = Rig::new(blinker().interval(Duration::from_millis(1)));
    for fact in ["Generation 0", "Population 3", "Rule B3/S23", "Edges 5x5 wrap", "Zoom 10:1"] {
        rig.assert_shows(fact);
    }
    rig.click("Step");
    assert_eq!(rig.board(), DOWN);
    rig.click("Step N");
    rig.assert_shows("Generation 11");

    rig.0.get_by_role_and_label(Role::TextInput, "N").click();
    rig.send(Event::Text("00".into()));
    rig.click("Jump N");
    rig.assert_shows("Generation 1,011");
    rig.click("Reset");
    rig.assert_shows("Generation 0");
    assert_eq!(rig.board(), ACROSS);

    rig.0.get_by_role_and_label(Role::TextInput, "N").click();
    rig.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
    rig.answer("4");
    rig.assert_shows("Generation 4");
}

#[test]
fn it_runs_until_it_is_paused_and_then_asks_for_no_frames() {
    let mut rig = Rig::new(blinker().interval(Duration::from_millis(1)));
    rig.0.get_by_role_and_label(Role::Button, "Run").click();
    wait_until(|| {
        rig.0.step();
        rig.controls().status().generation > 20
    });
    rig.click("Pause");
    rig.0.remove_cursor();
    assert!(rig.0.try_run_realtime().is_ok());
    rig.assert_shows("Run");
}

#[test]
fn the_mouse_draws_erases_and_pans() {
    let mut rig = Rig::new(blinker());
    rig.drag(PointerButton::Primary, rig.middle_of(0, 0), rig.middle_of(0, 4));
    rig.drag(PointerButton::Primary, rig.middle_of(0, 2), rig.middle_of(4, 2));
    assert_eq!(rig.board(), "XX.XX/...../.X.X./...../.....");
    rig.0.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    rig.settle();
    assert_eq!(rig.board(), "XXXXX/...../.XXX./...../.....");

    let (from, to) = (rig.middle_of(0, 0), rig.middle_of(3, 4));
    rig.drag(PointerButton::Secondary, from, to);
    assert_eq!(rig.middle_of(0, 0), to);
    assert_eq!(rig.controls().status().population, 8);
}

#[test]
fn menus_and_dialogs_change_the_world_and_draw_nothing_under_them() {
    let mut rig = Rig::new(blinker().fill_window());
    rig.choose(&["Pattern", "Starter", "block", "Pattern", "Edges", "frozen", "Pattern", "Edges"]);
    let marked = ["wrap", "frozen"].map(|it| rig.0.get_by_label(it).accesskit_node().toggled());
    assert!(marked[0] != marked[1] && marked[1] == Some(Toggled::True), "{marked:?}");
    rig.click("Rule…");
    assert_eq!(rig.0.get_by_role_and_label(Role::TextInput, "Rule").value().unwrap(), "B3/S23");
    rig.answer("B9");
    let Some(Popup::Dialog(dialog)) = &rig.controls().popup else { panic!("it has closed") };
    assert!(dialog.answer == "B9" && dialog.objection().is_some(), "{dialog:?}");
    rig.click("Cancel");
    rig.click("Help");
    rig.click("Close");
    rig.send(Event::Text("l".into()));
    rig.answer("seeds");
    rig.choose(&["Pattern", "Board size…"]);
    rig.answer("4x2");
    rig.assert_shows("Rule B2/S");
    rig.assert_shows("Edges 4x2 frozen");
    assert_eq!(rig.board(), ".XX./.XX.");
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn files_are_typed_dropped_and_pasted_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (saved, bad) = (folder.path().join("saved.rle"), folder.path().join("bad.txt"));
    fs::write(&bad, ". * .\n. ? .\n").unwrap();
    let mut rig = Rig::new(blinker());
    rig.choose(&["File", "Save…"]);
    rig.answer(saved.to_str().unwrap());
    rig.choose(&["File", "Open from the clipboard"]);
    rig.send(Event::Paste(GLIDER_RLE.into()));
    rig.choose(&["File", "Open…"]);
    rig.answer(bad.to_str().unwrap());
    rig.assert_shows("line 2, column 3");
    rig.assert_shows("File to open");
    assert_eq!(rig.board(), "..../..X./...X/.XXX");

    rig.0.input_mut().dropped_files.push(Arc::new(Dropped(saved)));
    rig.settle();
    assert_eq!(rig.board(), ACROSS);
}

#[test]
fn the_window_suits_the_board_and_never_outgrows_the_screen() {
    let size = |rows, cols, sizing| {
        window_size(&Size::new(rows, cols).into(), sizing, false, vec2(1600.0, 1200.0))
    };
    assert_eq!(size(30, 30, Sizing::USUAL), LEAST_SIZE);
    assert_eq!(size(80, 100, Sizing::USUAL), vec2(1000.0, 800.0) + BARS);
    assert_eq!(size(100, 300, Sizing::USUAL), vec2(1200.0, 400.0) + BARS);
    assert_eq!(size(9, 9, Sizing::FILL), vec2(740.0, 720.0) + BARS);
    assert_eq!(size(1000, 1000, Sizing::Exactly(10)), vec2(1440.0, 1080.0));
}

#[test]
fn each_pixel_is_filled_once_wherever_the_board_lies() {
    let mut rig = Rig::new(blinker());
    let screen = rig.0.get_by_label("Board").rect();
    for pan in [vec2(0.0, 0.0), vec2(90.0, -130.0), vec2(2000.0, 0.0)] {
        rig.drag(PointerButton::Secondary, screen.center(), screen.center() + pan);
        let filled = Vec::from_iter(rig.0.output().shapes.iter().filter_map(|clipped| {
            let rect = match &clipped.shape {
                Shape::Rect(shape) if shape.fill.is_opaque() => shape.rect,
                Shape::Mesh(mesh) => mesh.calc_bounds(),
                _ => return None,
            };
            // The harness has a background of its own, which is larger.
            Some(rect.intersect(clipped.clip_rect)).filter(|&rect| screen.contains_rect(rect))
        }));
        // The scroll bars lie over the last rows and columns.
        for pixel in
            Size::new(screen.height() as usize - 8, screen.width() as usize - 8).positions()
        {
            let at = screen.min + vec2(pixel.col as f32 + 0.5, pixel.row as f32 + 0.5);
            assert_eq!(
                filled.iter().filter(|rect| rect.contains(at)).count(),
                1,
                "{at} after {pan}"
            );
        }
    }
}

#[test]
fn a_circuit_is_drawn_with_a_pen_for_each_state() {
    let mut rig = Rig::new(blinker());
    rig.send(Event::Text("l".to_owned()));
    rig.answer("WireWorld");
    rig.click("Pen");
    rig.click("State 3 wire");
    rig.assert_shows("3 wire");
    rig.drag(PointerButton::Primary, rig.middle_of(3, 2), rig.middle_of(4, 2));
    let column = |rig: &Rig| {
        let image = rig.controls().scene().image.as_ref().unwrap();
        let seen = image.spots.clone().into_pattern().moved_to(image.viewport.bounds().top_left);
        [2, 3, 4].map(|row| seen.state(&Point::new(row, 2)))
    };
    assert_eq!(column(&rig), [1, 3, 3]);

    // Three heads are too many for the wire beside them.
    rig.click("Step");
    assert_eq!(column(&rig), [2, 3, 3]);
    rig.send(Event::Text(",".to_owned()));
    rig.assert_shows("2 electron tail");
}

fn on_board(spec: &str, text: &str) -> Viewer {
    let rule = spec.parse::<torula::life::RuleSpec>().unwrap();
    let world = World::builder(world(text).into_pattern()).rule(rule).position(Point::new(1, 1));
    Viewer::new(world.build().unwrap()).paused(true).fill_window()
}

#[test]
fn a_collision_is_built_run_taken_back_saved_and_opened_again() {
    const ALONE: &str = "............/..X........./...X......../.XXX......../............/............/............/............";
    const AIMED: &str = "............/..X......X../...X....X.../.XXX....XXX./............/............/............/............";
    let (folder, viewer) = (tempfile::tempdir().unwrap(), on_board("B3/S23:P12,8", "bo$2bo$3o!"));
    let mut rig = Rig::new(viewer.clone());
    rig.click("Select");
    rig.drag(PointerButton::Primary, rig.middle_of(3, 3), rig.middle_of(1, 1));
    rig.assert_shows("Selection 3x3");
    let glider = rig.copy();
    rig.send(Event::Paste(glider));
    rig.choose(&["Edit", "Flip left to right"]);
    assert_eq!(rig.board(), ALONE);
    rig.click_cell(2, 9);
    assert_eq!(rig.board(), AIMED);

    let mut engine = world(AIMED)
        .into_builder()
        .boundary(torula::life::Boundary::Dead)
        .build()
        .unwrap()
        .start()
        .unwrap();
    let expected =
        [(); 10].map(|()| engine.step().map(|()| crate::testing::rows_of(&*engine)).unwrap());
    rig.click("Jump N");
    assert_eq!(rig.board(), expected[9]);
    assert_ne!(rig.controls().status().population, 10);
    rig.click("Back");
    assert_eq!(rig.board(), expected[8]);
    let undone = [(); 3].map(|()| (rig.choose(&["Edit", "Undo"]), rig.board()).1);
    assert_eq!(undone, [&expected[9], AIMED, ALONE]);

    rig.choose(&["Edit", "Redo", "File", "Quit", "Save…"]);
    rig.answer(folder.path().join("collision.rle").to_str().unwrap());
    rig.choose(&["File", "Quit"]);
    assert!(rig.controls().wants_to_quit);

    let mut rig = Rig::new(viewer);
    rig.type_in("o");
    rig.answer(folder.path().to_str().unwrap());
    rig.click("collision.rle");
    assert_eq!(rig.board(), AIMED);
    rig.assert_shows("Edges 12x8 dead");
}

#[test]
fn what_is_typed_before_a_dialog_shows_is_not_lost() {
    let mut rig = Rig::new(blinker());
    let keys = ["j", "1", "2"].map(|key| Event::Text(key.into()));
    rig.0.input_mut().events.extend(keys);
    rig.settle();
    rig.answer("3");
    rig.assert_shows("Generation 123");
}

#[test]
fn a_selection_is_dragged_deleted_and_dropped() {
    let mut rig = Rig::new(blinker().fill_window());
    rig.type_in("v");
    rig.drag(PointerButton::Primary, rig.middle_of(2, 1), rig.middle_of(2, 2));
    rig.drag(PointerButton::Primary, rig.middle_of(2, 2), rig.middle_of(4, 4));
    assert_eq!(rig.board(), "...../...../...X./...../...XX");
    rig.assert_shows("row 4, column 4 1 neighbor");
    rig.press(Key::Delete);
    rig.press(Key::Escape);
    rig.press(Key::Delete);
    assert_eq!(rig.board(), "...../...../...X./...../.....");
}

#[test]
fn the_selection_is_identified_and_followed_however_long_the_step() {
    let mut viewer = on_board("B3/S23", "2o$2o5$bo$2bo$3o!");
    viewer.document.comments = vec!["A block and a glider.".into()];
    let mut rig = Rig::new(viewer);
    rig.type_in("C");
    rig.assert_shows("A block and a glider.");
    rig.click("Close");
    rig.type_in("Fv");
    rig.assert_shows("does not move as one");
    rig.drag(PointerButton::Primary, rig.middle_of(6, 0), rig.middle_of(11, 5));
    rig.choose(&["Pattern", "Identify"]);
    rig.assert_shows("c/4 diagonal");
    rig.choose(&["Close", "View", "Follow a spaceship"]);
    let place = rig.middle_of(8, 2);
    rig.type_in("g");
    rig.answer("4e6");
    assert_eq!(rig.middle_of(1_000_008, 1_000_002), place);
    assert_eq!(rig.controls().scene().image.as_ref().unwrap().spots.lit.count_ones(), 5);
}

#[test]
fn a_pattern_is_kept_fitted_and_a_reset_shows_the_start() {
    let mut rig = Rig::new(on_board("B3/S23", "b2o$2o$bo!"));
    let closest = rig.controls().camera.zoom();
    rig.type_in("Kj");
    rig.answer("2^60");
    assert!(rig.controls().camera.zoom().shift > 40);
    rig.type_in("Kr");
    assert_eq!(rig.controls().camera.zoom(), closest);
}
