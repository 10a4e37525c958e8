//! Pictures are decoded again, and compared with the cells.

use std::fs;
use std::io::{Cursor, Read};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use torula::grid::{BitGrid, Grid, GridLike, Pos, Size};
use torula::life::{Bounds, Control, Count, Pattern, Point, Soup, World};
use torula_view::{Error, Picture, PictureFormat, PictureOptions, Theme};

use crate::{GLIDER_ON_PLANE, document};

fn is_red(color: &[u8]) -> bool {
    assert!(color == [255, 0, 0] || color == [0, 0, 0], "{color:?}");
    color[0] == 255
}

fn png(picture: &Picture) -> BitGrid {
    colors(picture).mask(|color| is_red(color))
}

fn colors(picture: &Picture) -> Grid<[u8; 3]> {
    let mut decoder = png::Decoder::new(Cursor::new(picture.encode(PictureFormat::Png).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut rgb).unwrap();
    let size = Size::new(info.height as usize, info.width as usize);
    Grid::from_fn(size, |pos| rgb.as_chunks().0[pos.row * size.cols + pos.col])
}

/// Each frame as it is seen, and its delay.
fn gif(picture: &Picture) -> Vec<(BitGrid, u16)> {
    let bytes = picture.encode(PictureFormat::Gif).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let palette = decoder.global_palette().unwrap().to_vec();
    let mut screen = BitGrid::new(Size::new(decoder.height().into(), decoder.width().into()));
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch = Size::new(frame.height.into(), frame.width.into()).positions();
        for (pos, &index) in patch.zip(&*frame.buffer) {
            let pos = Pos::new(pos.row + usize::from(frame.top), pos.col + usize::from(frame.left));
            screen.set(pos, is_red(&palette[3 * usize::from(index)..][..3]));
        }
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

fn enlarged(world: &World, scale: usize) -> BitGrid {
    let cells = world.to_bits().unwrap();
    let size = Size::new(cells.size().rows * scale, cells.size().cols * scale);
    BitGrid::from_fn(size, |pos| cells[Pos::new(pos.row / scale, pos.col / scale)])
}

fn soup() -> World {
    World::random(Soup::new(7)).width(21).height(13).build().unwrap()
}

fn animate(options: &PictureOptions, world: World, generations: u64) -> Result<Picture, Error> {
    options.animate(&mut *world.start()?, &generations.into(), &Control::new())
}

#[test]
fn a_png_is_the_board_at_its_scale() {
    assert_eq!(png(&PictureOptions::new().draw(&soup()).unwrap()), enlarged(&soup(), 10));
    for scale in [1, 3] {
        let picture = PictureOptions::new().scale(scale).draw(&soup()).unwrap();
        assert_eq!(png(&picture), enlarged(&soup(), scale as usize));
    }
}

#[test]
fn a_gif_has_the_first_generation_every_kth_and_the_last() {
    let options = PictureOptions::new().scale(3).every(4u32).interval(Duration::from_millis(70));
    let mut engine = soup().start().unwrap();
    let frames = [0, 4, 4, 2].map(|steps| {
        engine.step_by(steps).unwrap();
        (enlarged(&engine.to_world().unwrap(), 3), 7)
    });
    assert_eq!(gif(&animate(&options, soup(), 10).unwrap()), frames);
}

#[test]
fn a_picture_shows_a_rectangle_with_a_margin_and_a_grid_in_any_colors() {
    let area = Bounds::spanning(&Point::new(2, 1), &Point::new(2, 1));
    let options = PictureOptions::new().area(area).margin(1).scale(3).grid(true);
    let options = options.theme(Theme::Light).colors([[250; 3]]);
    let picture = options.draw(&document("bo$2bo$3o!").world).unwrap();
    let symbol = |color: &[u8; 3]| match color {
        [250, 250, 250] => '.',
        [205, 205, 205] => '+',
        [24, 32, 56] => 'X',
        other => panic!("{other:?}"),
    };
    let rows = ["+..+..+XX+", "+XX+XX+XX+", "+..+..+..+"].map(|row| format!("{row}{row}"));
    let line = "+".repeat(10);
    assert_eq!(
        String::from_iter(colors(&picture).iter().map(symbol)),
        line.clone() + &rows.join(&line) + &line
    );
}

#[test]
fn a_period_loops_with_no_seam() {
    let pulsar = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
    let on_torus = ".....XXX/.......X/......X./......../......../......../........";
    for text in [pulsar, "xq4_153", "xq4_6frc", on_torus] {
        let world = document(text).world;
        let identity = torula::analysis::identify(&world).unwrap();
        let (options, period) =
            (PictureOptions::new().scale(1).follow(&identity), identity.period().unwrap());
        let [once, often] =
            [1, 9].map(|turns| gif(&animate(&options, world.clone(), turns * period).unwrap()));
        assert_eq!((once.len() as u64, often.len() as u64), (period, 9 * period), "{text}");
        assert!(often.iter().zip(once.iter().cycle()).all(|(a, b)| a == b), "{text}");
        assert_eq!(once[0].0.count_ones() as u64, identity.population());
    }
}

#[test]
fn an_empty_plane_still_has_its_frames() {
    let options = PictureOptions::new().interval(Duration::ZERO);
    let frames = gif(&animate(&options, World::default(), 2).unwrap());
    assert_eq!(frames, vec![(BitGrid::new(Size::square(10)), 2); 2]);
}

#[test]
fn on_the_plane_a_gif_covers_the_whole_journey() {
    let options = PictureOptions::new().every(1u64 << 40);
    let frames = gif(&animate(&options, document(GLIDER_ON_PLANE).world, 3 << 40).unwrap());
    let spots: Vec<_> = frames.iter().flat_map(|(frame, _)| frame.ones()).collect();
    assert_eq!(spots, [0, 256, 512, 768].map(|at| Pos::new(at, at)));
}

#[test]
fn a_huge_pattern_is_zoomed_out_unless_a_scale_is_given() {
    let ends = [Point::new(0, -1_000_000), Point::new(5, 1_000_000)];
    let world = World::new(Pattern::from_points(ends).unwrap());
    let pixels = png(&PictureOptions::new().draw(&world).unwrap());
    assert_eq!(pixels.size(), Size::new(1, 1954));
    assert!(pixels.ones().eq([Pos::new(0, 0), Pos::new(0, 1953)]));

    let wide = PictureOptions::new().scale(1).draw(&world).unwrap();
    assert!(matches!(wide.encode(PictureFormat::Gif), Err(Error::TooWide { side: 2_000_001, .. })));
}

#[test]
fn the_limit_counts_all_frames_and_refuses_before_a_step() {
    let options = PictureOptions::new().max_pixels(3 * 210 * 130);
    assert!(animate(&options, soup(), 2).is_ok());
    let mut engine = soup().start().unwrap();
    for generations in ["3", "1e5000"] {
        let refused = options.animate(&mut *engine, &generations.parse().unwrap(), &Control::new());
        assert!(refused.unwrap_err().to_string().contains("max_pixels"));
    }
    assert_eq!(engine.generation(), 0);
    assert!(PictureOptions::new().scale(u32::MAX).draw(&soup()).is_err());
}

#[test]
fn a_stopped_animation_ends_at_the_generation_reached() {
    let half_done = AtomicBool::new(false);
    let (watch, stop) =
        (|share| half_done.store(share >= 0.5, Relaxed), || half_done.load(Relaxed));
    let control = Control::new().on_progress(&watch).stop_when(&stop);
    let mut engine = soup().start().unwrap();
    let picture =
        PictureOptions::new().animate(&mut *engine, &Count::from(8u32), &control).unwrap();
    assert_eq!((gif(&picture).len(), engine.generation()), (5, 4u32.into()));
    assert_eq!(png(&picture), enlarged(&engine.to_world().unwrap(), 10));
}

#[test]
fn thinning_keeps_evenly_spaced_frames_and_the_last() {
    let picture = animate(&PictureOptions::new(), soup(), 10).unwrap();
    let all = gif(&picture);
    for (room, kept) in [(0, vec![0, 10]), (4, vec![0, 4, 8, 10]), (11, Vec::from_iter(0..=10))] {
        let thinned = gif(&picture.clone().thinned(room * 210 * 130));
        assert!(thinned.iter().eq(kept.into_iter().map(|index| &all[index])), "{room}");
    }
}

#[test]
fn saving_compresses_by_name_and_a_failure_keeps_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soup.PNG.gz");
    assert_eq!(PictureFormat::from_path(&path), Some(PictureFormat::Png));
    let picture = PictureOptions::new().draw(&soup()).unwrap();
    picture.save(&path, PictureFormat::Png).unwrap();
    let too_wide = PictureOptions::new().scale(3500).draw(&soup()).unwrap();
    assert!(too_wide.save(&path, PictureFormat::Gif).is_err());

    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    assert_eq!(bytes, picture.encode(PictureFormat::Png).unwrap());
}
