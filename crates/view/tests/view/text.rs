//! Boards as text: the table, the prompt, and the viewer with no screen.

use std::io;

use torula::life::{Soup, World};
use torula_view::classroom::TextOptions;
use torula_view::{Error, Viewer};

use crate::{GLIDER_ON_PLANE, document};

const BLINKER: &str = "...../...../.XXX./...../.....";

fn table(options: &TextOptions, rows: &str, generations: u64) -> Result<String, Error> {
    let mut text = Vec::new();
    options.table(&mut text, &mut *document(rows).world.start()?, &generations.into())?;
    Ok(String::from_utf8(text).unwrap())
}

fn prompt(answers: &[u8]) -> String {
    let (mut text, mut engine) = (Vec::new(), document(BLINKER).world.start().unwrap());
    TextOptions::new().prompt(answers, &mut text, &mut *engine).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn on_the_plane_a_table_shows_movement_and_ends_with_the_last_generation() {
    let text = table(&TextOptions::new().every(3u32), GLIDER_ON_PLANE, 4).unwrap();
    let lines = [
        "gen 0  gen 3  gen 4",
        ".X..   ....   ....",
        "..X.   .X..   ..X.",
        "XXX.   ..XX   ...X",
        "....   .XX.   .XXX",
    ];
    assert!(text.starts_with(&lines.join("\n")), "{text}");
}

#[test]
fn the_verdict_tells_an_oscillator_from_what_comes_back_elsewhere() {
    for (rows, verdict) in [
        (BLINKER, "oscillator, period 2"),
        ("..../.XX./.XX./....", "still life"),
        (".X..../..X.../XXX.../....../....../......", "spaceship, period 4"),
        (".../.X./...", "dies at generation 1"),
    ] {
        let text = table(&TextOptions::new(), rows, 0).unwrap();
        assert!(text.contains(&format!("\nVerdict: {verdict}")), "{text}");
    }
}

#[test]
fn a_wide_table_continues_below() {
    let text = table(&TextOptions::new().line_width(19), BLINKER, 4).unwrap();
    let headings: Vec<_> = text.lines().filter(|line| line.starts_with("gen")).collect();
    assert_eq!(headings, ["gen 0  gen 1  gen 2", "gen 3  gen 4"]);
}

#[test]
fn an_endless_table_is_refused_at_once() {
    let error = table(&TextOptions::new(), BLINKER, u64::MAX).unwrap_err();
    assert!(matches!(error, Error::TooManyCells { max: 0x1_0000_0000, .. }), "{error}");
}

#[test]
fn the_prompt_asks_again_after_a_bad_answer_and_stops_at_zero() {
    let text = prompt(b"2\nmany\n-1\n\n\xff\x1b\n 1\r\n0\n5\n");
    let generations: Vec<_> =
        text.lines().filter_map(|it| it.strip_prefix("Generation ")).collect();
    assert_eq!(generations, ["0", "1", "2", "3"]);
    assert_eq!(text.matches("whole number").count(), 4);
    assert!(text.contains("Generation 3\n.....\n..X..\n..X..\n..X..\n.....\n"));
}

#[test]
fn the_prompt_stops_at_the_end_of_the_input() {
    assert_eq!([&b""[..], b"1"].map(|input| prompt(input).matches("Generation").count()), [1, 2]);
}

#[test]
fn with_no_screen_a_large_board_is_shrunk() {
    let world = World::random(Soup::new(1)).width(1000).height(8).build().unwrap();
    let mut text = Vec::new();
    Viewer::new(world).every(10u32).print(&mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    let last = text.split("Generation 40, ").nth(1).unwrap();
    assert!(last.lines().next().unwrap().ends_with("shrunk 1:4"), "{last}");
    assert!(last.lines().skip(1).map(str::len).eq([250, 250, 0]));
}

#[test]
fn the_prompt_passes_a_byte_order_mark_and_refuses_an_endless_line() {
    let mut engine = document("XX/XX").world.start().unwrap();
    let options = TextOptions::new();
    options.prompt("\u{FEFF}3\r\n".as_bytes(), io::sink(), &mut *engine).unwrap();
    assert_eq!(engine.generation(), 3);
    let endless = options.prompt(io::BufReader::new(io::repeat(0)), io::sink(), &mut *engine);
    assert!(endless.unwrap_err().to_string().contains("too long"));
}

#[test]
fn a_large_board_is_searched_for_fewer_generations() {
    let world = World::random(Soup::new(1)).width(2000).height(1000).build().unwrap();
    let mut text = Vec::new();
    TextOptions::new().table(&mut text, &mut *world.start().unwrap(), &0u32.into()).unwrap();
    assert!(text.ends_with(b"Verdict: unknown after 500 generations\n"));
}
