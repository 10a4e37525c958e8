use std::fs;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::style::Color;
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
            self.view.take_copied();
            self.terminal.draw(|frame| draw::draw(frame, &mut self.view)).unwrap();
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
    assert_eq!(colors, [196, 16, 236].map(Color::Indexed));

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
fn a_board_seen_from_afar_is_shaded_by_density() {
    let colors = [0.02, 0.6].map(|density| {
        let soup = World::random(Soup::new(1).with_density(density).unwrap());
        let mut rig = Rig::new(
            &Viewer::new(soup.width(1000).height(1000).build().unwrap()).paused(true),
            80,
            24,
        );
        rig.assert_shows("zoom 1:16");
        rig.type_in("f");
        rig.terminal.backend().buffer()[(40, 10)].fg
    });
    assert_eq!(colors, [88, 196].map(Color::Indexed));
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
    rig.type_in("x");
    assert!(!rig.lines().concat().contains("That file exists."));
    rig.press(KeyCode::Backspace, KeyModifiers::NONE);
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
    rig.press(KeyCode::Esc, KeyModifiers::NONE);
    rig.type_in("O");
    rig.send(Event::Paste(GLIDER_RLE.replace('\n', "\r")));
    rig.assert_shows("population 5");
}

#[test]
fn the_help_fits_a_small_terminal_and_nothing_breaks_in_a_tiny_one() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.type_in("?");
    let mut seen = rig.lines().concat();
    (0..9).for_each(|_| rig.press(KeyCode::Down, KeyModifiers::NONE));
    seen += &rig.lines().concat();
    for (_, job) in crate::controls::keys::help().iter().flat_map(|(_, lines)| lines) {
        assert!(seen.contains(job), "{job}");
    }
    for (width, height) in [(0, 0), (1, 1), (2, 3), (20, 2)] {
        let mut rig = Rig::new(&Viewer::new(World::default()).paused(true), width, height);
        rig.type_in("d+--f?u?uuGiAvddo");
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

#[test]
fn quitting_asks_about_cells_that_were_changed() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.type_in("dq");
    rig.assert_shows("Quit without saving?");
    assert!(!rig.view.controls.wants_to_quit);
    rig.type_in("q");
    assert!(rig.view.controls.wants_to_quit);
}

#[test]
fn the_keys_alone_select_copy_turn_and_place() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.press(KeyCode::Left, KeyModifiers::SHIFT);
    rig.assert_shows("row 2, column 1: 1 neighbor");
    rig.type_in("vd");
    (0..2).for_each(|_| rig.press(KeyCode::Right, KeyModifiers::NONE));
    rig.type_in("d");
    rig.assert_shows("select 3x1");
    rig.type_in("cy>");
    // The piece stops at the top of the board.
    [KeyCode::Right, KeyCode::Up, KeyCode::Up]
        .into_iter()
        .for_each(|key| rig.press(key, KeyModifiers::NONE));
    assert_eq!(rows_on_screen(&rig.view.controls), ACROSS);
    rig.type_in("\n");
    assert_eq!(rows_on_screen(&rig.view.controls), "....X/....X/.XXXX/...../.....");
}

#[test]
fn a_folder_is_listed_and_a_mistyped_path_can_be_mended() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("glider.rle"), GLIDER_RLE).unwrap();
    let mut rig = Rig::new(&blinker(), 80, 24);
    rig.type_in(&format!("o{}\n", folder.path().display()));
    rig.assert_shows("../  glider.rle");
    rig.type_in("gk\n");
    rig.assert_shows("/gk_");
    [KeyCode::Backspace, KeyCode::Tab, KeyCode::Enter]
        .into_iter()
        .for_each(|key| rig.press(key, KeyModifiers::NONE));
    rig.assert_shows("population 5");
}

#[test]
fn a_burst_of_keys_is_a_paste_unless_one_is_held() {
    let keys = |text: &str| {
        let key = |symbol| if symbol == '\n' { KeyCode::Enter } else { KeyCode::Char(symbol) };
        let kinds = [KeyEventKind::Press, KeyEventKind::Release];
        let events = |symbol| {
            kinds.map(|kind| {
                Event::Key(KeyEvent::new_with_kind(key(symbol), KeyModifiers::NONE, kind))
            })
        };
        text.chars().flat_map(events).collect::<Vec<_>>()
    };
    assert_eq!(paste::recognize(keys(GLIDER_RLE)), [Event::Paste(GLIDER_RLE.into())]);
    for typed in ["s", "sq", "ssssss"] {
        assert_eq!(paste::recognize(keys(typed)), keys(typed));
    }
}

#[test]
fn a_stroke_ends_under_a_popup_and_the_pointer_stays_under_the_mouse() {
    let mut rig = Rig::new(&blinker(), 80, 24);
    let mouse = |kind, column| {
        Event::Mouse(MouseEvent { kind, column, row: 2, modifiers: KeyModifiers::NONE })
    };
    rig.send(mouse(MouseEventKind::Down(MouseButton::Left), 24));
    rig.type_in("?");
    rig.send(mouse(MouseEventKind::Up(MouseButton::Left), 24));
    rig.press(KeyCode::Esc, KeyModifiers::NONE);
    rig.send(mouse(MouseEventKind::Moved, 40));
    rig.assert_shows("population 4");
    rig.assert_shows("row 0, column 2");
    (0..2).for_each(|_| rig.press(KeyCode::Down, KeyModifiers::NONE));
    rig.assert_shows("row 1, column 2");
}
