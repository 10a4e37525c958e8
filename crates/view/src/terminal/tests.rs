use std::fs;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use torula::life::{Soup, World};

use super::*;
use crate::testing::{ACROSS, DOWN, GLIDER_RLE, blinker, rows_on_screen, wait_until};

struct Rig {
    view: View,
    terminal: Terminal<TestBackend>,
}

impl Rig {
    fn new(viewer: &Viewer, width: u16, height: u16) -> Self {
        let terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let mut rig = Self { view: View::new(viewer).unwrap(), terminal };
        rig.settle();
        rig
    }

    fn settle(&mut self) {
        wait_until(|| {
            self.view.controls.receive();
            self.terminal.draw(|frame| draw::draw(frame, &mut self.view.controls)).unwrap();
            !self.view.controls.is_busy()
        });
    }

    fn send(&mut self, event: Event) {
        self.view.handle(event);
        self.settle();
    }

    fn press(&mut self, code: KeyCode, modifiers: KeyModifiers) {
        self.send(Event::Key(KeyEvent::new(code, modifiers)));
    }

    fn type_in(&mut self, keys: &str) {
        for key in keys.chars() {
            self.press(
                if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) },
                KeyModifiers::NONE,
            );
        }
    }

    fn lines(&self) -> Vec<String> {
        let buffer = self.terminal.backend().buffer();
        let rows = buffer.content.chunks(buffer.area.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    #[track_caller]
    fn assert_shows(&self, text: &str) {
        let screen = self.lines().join("\n");
        assert!(screen.contains(text), "no {text:?} in\n{screen}");
    }
}

#[test]
fn cells_are_red_blocks_on_black_and_follow_the_size_of_the_terminal() {
    let mut rig = Rig::new(&blinker(), 14, 7);
    assert_eq!(rig.lines()[1..4], ["              ", "    ██████    ", "              "]);
    let buffer = rig.terminal.backend().buffer();
    let colors = [buffer[(4, 2)].fg, buffer[(3, 2)].bg, buffer[(1, 2)].bg];
    assert_eq!(colors, [board::ALIVE, board::DEAD, board::BEYOND]);

    rig.terminal.backend_mut().resize(5, 5);
    rig.type_in("s");
    assert_eq!(rig.lines()[1..3], ["  █  ", "  ▀  "]);
}

#[test]
fn small_cells_are_braille() {
    let mut rig = Rig::new(&blinker(), 4, 4);
    assert_eq!(rig.lines()[..2], [" ⣀⡀ ", "    "]);
    rig.type_in("s");
    assert_eq!(rig.lines()[..2], [" ⢠  ", " ⠈  "]);
}

#[test]
fn a_board_seen_from_afar_is_explained_until_the_user_zooms_in() {
    let soup = World::random(Soup::new(1)).width(1000).height(1000).build().unwrap();
    let mut rig = Rig::new(&Viewer::new(soup).paused(true), 80, 24);
    rig.assert_shows("any of 16x16 cells");
    rig.type_in("+");
    assert_eq!(rig.view.controls.notice, None);
}

#[test]
fn the_status_follows_the_keys() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.assert_shows("generation 0  population 3  edges 5x5 wrap  rule B3/S23");
    rig.type_in("j1001\nelhighlife\n]k2\n");
    rig.assert_shows("generation 1,001  population 3  edges 5x5 dead  rule B36/S23");
    rig.assert_shows("paused   200 ms for 2");
    assert_eq!(rows_on_screen(&rig.view.controls), DOWN);
}

#[test]
fn a_bad_answer_keeps_the_question_open() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.type_in("pglidr\n");
    rig.assert_shows("did you mean glider?");
    rig.press(KeyCode::Backspace, KeyModifiers::NONE);
    rig.type_in("er\n");
    rig.assert_shows("population 5");
}

#[test]
fn a_file_is_replaced_only_when_the_user_insists() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.type_in(&format!("w{}\n", file.path().display()));
    rig.assert_shows("That file exists.");
    assert_eq!(fs::read_to_string(&file).unwrap(), "");
    rig.type_in("\n");
    assert!(fs::read_to_string(&file).unwrap().contains("3o!"));
}

#[test]
fn the_pen_and_the_mouse_draw() {
    let mut rig = Rig::new(&blinker(), 10, 7);
    rig.press(KeyCode::Up, KeyModifiers::SHIFT);
    rig.type_in("d");
    assert_eq!(rows_on_screen(&rig.view.controls), "...../..X../.XXX./...../.....");
    let left = MouseButton::Left;
    for (kind, column) in [(MouseEventKind::Down(left), 1), (MouseEventKind::Drag(left), 6)] {
        rig.send(Event::Mouse(MouseEvent { kind, column, row: 4, modifiers: KeyModifiers::NONE }));
    }
    assert_eq!(rows_on_screen(&rig.view.controls), "...../..X../.XXX./...../XXXX.");
}

#[test]
fn pasted_patterns_load_and_their_control_codes_never_show() {
    let mut viewer = blinker();
    viewer.document.name = Some("a\x1b[2J.txt".to_owned());
    let mut rig = Rig::new(&viewer, 80, 24);
    rig.assert_shows("a\u{FFFD}[2J.txt");
    rig.send(Event::Paste("x = 3, y = 1\ro\x1b[2J!".into()));
    rig.assert_shows("line 2, column 2");
    assert_eq!(rows_on_screen(&rig.view.controls), ACROSS);
    rig.type_in("o\x1b]0;\x07\n");
    rig.assert_shows("]0;");
    assert!(!rig.lines().concat().contains(char::is_control));
    rig.send(Event::Paste(GLIDER_RLE.replace('\n', "\r")));
    rig.assert_shows("population 5");
}

#[test]
fn the_help_fits_a_small_terminal_and_nothing_breaks_in_a_tiny_one() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.type_in("?");
    crate::controls::HELP.iter().for_each(|(_, job)| rig.assert_shows(job));
    for (width, height) in [(0, 0), (1, 1), (2, 3), (20, 2)] {
        let mut rig = Rig::new(&Viewer::new(World::default()).paused(true), width, height);
        rig.type_in("d+--f?u?uuo");
        assert_eq!(rig.view.controls.status().population, 0);
    }
}

#[test]
fn control_c_is_an_interrupt_and_q_is_not() {
    let mut rig = Rig::new(&blinker(), 10, 7);
    rig.type_in("q");
    assert!(rig.view.controls.wants_to_quit && !rig.view.is_interrupted);
    rig.press(KeyCode::Char('c'), KeyModifiers::CONTROL);
    assert!(rig.view.is_interrupted);
}
