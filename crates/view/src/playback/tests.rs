use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Barrier};
use std::time::Duration;

use torula::grid::Symmetry;
use torula::life::{
    Boundary, EngineError, EngineKind, EngineOptions, Point, Soup, Viewport, World,
};

use super::*;
use crate::controls::{Camera, Prepared};
use crate::testing::{ACROSS, DOWN, GLIDER_RLE, blinker, rows_of, wait_until, world};
use crate::zoom::Sizing;

/// A playback whose time passes only when it is told to.
struct Rig {
    playback: Playback,
    now: Instant,
}

impl Rig {
    fn new(viewer: &Viewer) -> Self {
        let now = Instant::now();
        let view = Size::square(1000).into();
        Self { playback: Playback { view, ..Playback::new(viewer, now).unwrap() }, now }
    }

    /// Does these things, and returns the board.
    fn after(&mut self, actions: impl IntoIterator<Item = Action>) -> String {
        for action in actions {
            self.playback.apply(action, self.now);
            self.wait(0);
        }
        rows_of(self.playback.engine())
    }

    /// Ticks whenever the playback asks to, and returns the generation reached.
    fn wait(&mut self, millis: u64) -> u64 {
        let end = self.now + Duration::from_millis(millis);
        while let Some(due) = self.playback.next_tick(self.now).filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.playback.tick(self.now, &|| false);
        }
        self.now = end;
        u64::try_from(&self.playback.engine().generation()).unwrap()
    }

    fn spec(&self) -> String {
        self.playback.engine().to_world().unwrap().rule_spec().to_string()
    }

    fn error(&mut self) -> String {
        match self.playback.take_events().pop() {
            Some(Event::Notice(Notice { text, is_error: true })) => text,
            other => panic!("{other:?} is no error"),
        }
    }
}

#[test]
fn the_labs_speed_is_two_generations_a_second() {
    let mut rig = Rig::new(&blinker().paused(false));
    assert_eq!([499, 1, 1499, 1].map(|time| rig.wait(time)), [0, 1, 3, 4]);
}

#[test]
fn steps_quicker_than_frames_keep_their_rate() {
    let mut rig = Rig::new(&blinker().paused(false).interval(Duration::from_millis(3)));
    assert!((3325..=3333).contains(&rig.wait(10_000)));
}

#[test]
fn a_hiccup_is_not_followed_by_a_rush() {
    let mut rig = Rig::new(&blinker().paused(false).interval(Duration::from_millis(10)));
    rig.now += Duration::from_secs(3600);
    assert!((100..=130).contains(&rig.wait(1000)));
}

#[test]
fn a_paused_playback_asks_for_no_ticks() {
    let mut rig = Rig::new(&blinker().paused(false));
    rig.after([Action::RunOrPause]);
    assert_eq!(rig.playback.next_tick(rig.now), None);
}

#[test]
fn playing_takes_its_time_and_ends_exactly_but_jumping_does_not_wait() {
    let mut rig = Rig::new(&blinker().every(3u32));
    rig.after([Action::Play(10u32.into())]);
    assert_eq!([0, 500, 60_000].map(|time| rig.wait(time)), [3, 6, 10]);
    assert!(!rig.playback.status().unwrap().is_running);
    assert_eq!(rig.after([Action::Jump(1001u32.into())]), DOWN);
    assert_eq!(rig.wait(0), 1011);
}

#[test]
fn a_stroke_has_no_gaps_ends_at_the_border_and_is_undone_whole() {
    let mut rig = Rig::new(&blinker());
    let diagonal = [Action::Flip(Point::ORIGIN), Action::StrokeTo(Point::new(9, 9))];
    assert_eq!(rig.after(diagonal), "X..../.X.../.XXX./...X./....X");
    let erasing = [Action::Flip(Point::new(2, 3)), Action::StrokeTo(Point::new(2, 0))];
    assert_eq!(rig.after(erasing), "X..../.X.../...../...X./....X");
    assert_eq!(rig.after([Action::Undo, Action::Undo]), ACROSS);
    assert_eq!(rig.after([Action::Redo]), "X..../.X.../.XXX./...X./....X");
    assert_eq!(rig.playback.take_events(), []);
}

#[test]
fn undo_takes_back_steps_and_clearing_until_there_is_no_more() {
    let mut rig = Rig::new(&blinker());
    assert!(!rig.after([Action::Step, Action::Clear]).contains('X'));
    assert_eq!([(); 3].map(|()| rig.after([Action::Undo])), [DOWN, ACROSS, ACROSS]);
    assert_eq!(rig.error(), "There is nothing to undo.");
}

#[test]
fn a_reset_keeps_what_was_drawn_before_the_first_step_and_the_chosen_rule_and_edges() {
    let mut rig = Rig::new(&blinker());
    let drawn = rig.after([Action::Flip(Point::ORIGIN)]);
    assert_eq!(rig.after([Action::Reset]), drawn);
    let highlife = Action::Rule("highlife".parse().unwrap());
    rig.after([
        Action::Step,
        Action::Flip(Point::new(4, 4)),
        highlife,
        Action::Edges(Boundary::Dead),
    ]);
    assert_eq!(rig.after([Action::Step, Action::Reset]), drawn);
    assert_eq!((rig.wait(0), rig.spec().as_str()), (0, "B36/S23:P5,5"));
}

#[test]
fn cells_stay_put_through_every_kind_of_edge_and_are_centered_on_a_new_size() {
    let corner = "XX.../XX.../.....";
    let mut rig = Rig::new(&Viewer::new(world(corner)).paused(true));
    let edges = [Boundary::Frozen, Boundary::Unbounded, Boundary::Dead].map(Action::Edges);
    assert_eq!(rig.after(edges), corner);
    assert_eq!(rig.after([Action::Resize(Size::new(2, 4))]), ".XX./.XX.");
    assert_eq!(rig.after([Action::Resize(Size::new(1, 4))]), ".XX./.XX.");
    assert!(rig.error().contains("needs a board 2 wide and 2 high"));
    rig.after([Action::Resize(Size::square(1 << 30))]);
    assert!(rig.error().contains("65536"));
}

#[test]
fn resizing_keeps_a_klein_bottle_and_refuses_a_sphere_that_is_not_square() {
    let rule = |spec: &str| Action::Rule(spec.parse().unwrap());
    let mut rig = Rig::new(&blinker());
    rig.after([rule("B3/S23:K8*,6"), Action::Resize(Size::new(7, 10))]);
    assert_eq!(rig.spec(), "B3/S23:K10*,7");

    let sphere = rig.after([rule("B3/S23:S6"), Action::Resize(Size::square(7))]);
    assert_eq!(rig.after([Action::Resize(Size::new(7, 10))]), sphere);
    assert_eq!(rig.error(), "a sphere must be as wide as it is high");
    assert_eq!(rig.spec(), "B3/S23:S7");
}

#[test]
fn a_starter_takes_the_present_board_if_it_fits_and_else_its_edges() {
    let mut rig = Rig::new(&blinker());
    let starter =
        |name: &str| [Action::Edges(Boundary::Frozen), Action::Starter(name.parse().unwrap())];
    assert_eq!(rig.after(starter("block")), "...../.XX../.XX../...../.....");
    rig.after(starter("engine"));
    assert_eq!(rig.spec(), "B3/S23:F30,30");
}

#[test]
fn what_the_engine_refuses_changes_nothing() {
    let dense = |world| EngineOptions::new().kind(EngineKind::Dense).start(world);
    let mut rig = Rig::new(&blinker().start_with(dense));
    assert_eq!(rig.after([Action::Edges(Boundary::Unbounded), Action::Step]), DOWN);
    assert!(rig.error().contains("dense engine cannot run"));
}

#[test]
fn a_file_that_will_not_load_leaves_the_board_and_says_where() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.txt");
    fs::write(&path, ". * .\n. ? .\n").unwrap();
    let mut rig = Rig::new(&blinker());
    assert_eq!(rig.after([Action::Open(path)]), ACROSS);
    let error = rig.error();
    assert!(error.contains("bad.txt") && error.contains("line 2, column 3"), "{error}");
}

#[test]
fn files_are_saved_by_extension_and_a_labs_file_takes_the_present_edges() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let mut rig = Rig::new(&blinker());
    rig.after([Action::Step]);
    rig.after(["a.txt", "a.png", "a"].map(|name| Action::Save(path(name))));
    assert!(fs::read_to_string(path("a.txt")).unwrap().starts_with(". . . . .\n. . * . .\n"));
    assert!(fs::read(path("a.png")).unwrap().starts_with(b"\x89PNG"));

    let frozen = || [Action::Clear, Action::Edges(Boundary::Frozen)].into_iter();
    assert_eq!(rig.after(frozen().chain([Action::Open(path("a.txt"))])), DOWN);
    assert_eq!((rig.wait(0), rig.spec().as_str()), (0, "B3/S23:F5,5"));
    assert_eq!(rig.after(frozen().chain([Action::Open(path("a"))])), DOWN);
    assert_eq!((rig.wait(0), rig.spec().as_str()), (1, "B3/S23:T5,5"));
}

#[test]
fn what_is_copied_can_be_pasted() {
    let mut rig = Rig::new(&blinker());
    rig.after([Action::Copy]);
    let Event::Copied(rle) = rig.playback.take_events().remove(0) else { panic!("no copy") };
    assert_eq!(rig.after([Action::OpenText(GLIDER_RLE.into())]), "..../..X./...X/.XXX");
    assert_eq!(rig.after([Action::OpenText(rle)]), ACROSS);
}

#[test]
fn the_graph_has_a_point_for_each_generation_shown() {
    let mut rig = Rig::new(&Viewer::new(world("....../.XX.../.X..../....../......")).paused(true));
    rig.playback.status().unwrap();
    rig.after([Action::Step]);
    rig.playback.status().unwrap();
    rig.after([Action::Flip(Point::ORIGIN)]);
    assert_eq!(rig.playback.status().unwrap().graph, [[0.0, 3.0], [1.0, 5.0]]);
}

fn area(top: i32, left: i32, bottom: i32, right: i32) -> Action {
    Action::Select(Bounds::spanning(&Point::new(top, left), &Point::new(bottom, right)))
}

fn point_at(row: i32, col: i32) -> Action {
    Action::PointAt(Some(Point::new(row, col)))
}

#[test]
fn a_run_that_began_by_itself_can_be_undone() {
    let mut rig = Rig::new(&blinker().paused(false));
    assert_eq!(rig.wait(1600), 3);
    assert_eq!((rig.after([Action::RunOrPause, Action::Undo]).as_str(), rig.wait(0)), (ACROSS, 0));
}

#[test]
fn a_stroke_holds_up_a_run_and_is_undone_at_its_own_generation() {
    let mut rig = Rig::new(&blinker().paused(false));
    rig.wait(500);
    let drawn = rig.after([Action::Flip(Point::ORIGIN)]);
    assert_eq!(rig.wait(5000), 1);
    rig.after([Action::EndStroke]);
    assert!(rig.wait(1000) > 1);
    assert_eq!([(); 3].map(|()| rig.after([Action::Undo])), [&drawn, DOWN, ACROSS]);
}

#[test]
fn going_back_passes_through_edits_as_they_were_made() {
    let soup = World::random(Soup::new(3)).size(Size::square(12)).build().unwrap();
    let mut rig = Rig::new(&Viewer::new(soup).paused(true));
    let mut boards = Vec::new();
    for generation in 0..30 {
        let edit = (generation % 7 == 3).then(|| Action::Flip(Point::new(5, generation % 12)));
        boards.push(rig.after(edit));
        rig.after([Action::Step]);
        // As if it had been slow.
        rig.playback.note_work(Duration::from_millis(90));
    }
    for board in boards[20..].iter().rev() {
        assert_eq!(&rig.after([Action::StepBack]), board);
    }
    assert_eq!(rig.after([Action::GoTo(9u32.into())]), boards[9]);
    assert_eq!(rig.after([Action::Undo]), boards[20]);
    assert_eq!(rig.after([Action::GoTo(1u32.into()), Action::GoTo(2u32.into())]), boards[2]);
    rig.after([Action::Every(5u32.into()), Action::StepBack, Action::StepBack]);
    assert_eq!((rig.wait(0), rig.error().as_str()), (0, "There is no earlier generation."));
}

#[test]
fn faster_goes_on_past_no_time_by_growing_the_step() {
    let mut rig = Rig::new(&blinker().interval(Duration::from_millis(1)));
    let mut pace_after = |action: Action, times| {
        rig.after(vec![action; times]);
        let status = rig.playback.status().unwrap();
        (status.interval.as_millis(), u64::try_from(status.every).unwrap())
    };
    assert_eq!(pace_after(Action::Faster, 4), (0, 8));
    assert_eq!(pace_after(Action::Slower, 5), (3, 1));
}

#[test]
fn a_selection_is_turned_moved_cut_and_filled_within_the_board() {
    let start = "XXX../X..../...../....X";
    let mut rig = Rig::new(&Viewer::new(world(start)).paused(true));
    let turn = || Action::Turn(Symmetry::RotateRight);
    assert_eq!(rig.after([area(-5, -5, 1, 2), turn()]), "XX.../.X.../.X.../....X");
    assert_eq!(rig.after([turn(), turn(), turn()]), start);

    assert_eq!(rig.after([point_at(0, 0), Action::Lift, point_at(9, 1)]), start);
    assert_eq!(rig.after([Action::Place]), "...../...../.XXX./.X..X");
    assert_eq!(rig.after([Action::Cut]), "...../...../...../....X");
    assert!(
        rig.playback
            .take_events()
            .contains(&Event::Copied("x = 3, y = 2, rule = B3/S23\n3o$o!\n".into()))
    );

    let fills = [(); 40].map(|()| rig.after([Action::Fill]));
    assert!(fills.iter().all(|it| it.starts_with("...../...../.") && it.ends_with('X')));
    assert!(fills.iter().any(|it| *it != fills[0]));
    assert_eq!(rig.after(vec![Action::Undo; 42]), start);
}

#[test]
fn a_turn_that_would_cover_other_cells_floats_instead() {
    let start = "..X../...../XX..X/...../..X..";
    let mut rig = Rig::new(&Viewer::new(world(start)).paused(true));
    let [right, left] = [Symmetry::RotateRight, Symmetry::RotateLeft].map(Action::Turn);
    assert_eq!(
        rig.after([area(2, 0, 2, 4), point_at(2, 2), right.clone(), left, Action::Place]),
        start
    );
    assert_eq!(rig.after([right, Action::Place]), "..X../..X../...../...../..X..");
}

#[test]
fn going_back_past_a_change_says_so_and_quitting_asks_about_what_is_only_in_the_history() {
    let mut rig = Rig::new(&blinker());
    rig.after([Action::Step, Action::Step, Action::StepBack]);
    assert_eq!(rig.playback.take_events(), []);
    rig.after([Action::Flip(Point::ORIGIN), Action::StepBack]);
    assert!(format!("{:?}", rig.playback.take_events()).contains("u brings that back"));
    rig.after([Action::Clear, Action::Quit]);
    assert_eq!(rig.playback.take_events(), [Event::Quit { is_unsaved: true }]);
}

#[test]
fn a_paste_adds_to_the_world_or_says_why_it_cannot() {
    let mut rig = Rig::new(&blinker());
    let paste = |text: &str| [point_at(0, 0), Action::Paste(text.into()), Action::Place];
    assert_eq!(rig.after(paste(GLIDER_RLE)), ".X.../..X../XXXX./...../.....");
    for (text, cause) in [("6o!", "6 wide"), ("x = 1, y = 1, rule = WireWorld\nC!", "state 3")] {
        assert_eq!(rig.after(paste(text)), ".X.../..X../XXXX./...../.....");
        let error = rig.error();
        assert!(error.contains(cause) && error.contains("press O"), "{error}");
    }
}

#[test]
fn edits_of_any_size_agree_with_the_library_and_small_ones_keep_the_engine() {
    use EngineKind::{Dense, HashLife, Tiled};
    for (kind, rule) in [
        (Dense, "B3/S23:T600,600"),
        (Dense, "/2/3:P600,600"),
        (Tiled, "B3/S23"),
        (HashLife, "B3/S23"),
    ] {
        let soup = World::random(Soup::new(1)).rule(RuleBook::new().spec(rule).unwrap());
        let soup = if kind == Dense { soup } else { soup.boundary(Boundary::Unbounded) };
        let starts = Arc::new(AtomicU32::new(0));
        let counted = Arc::clone(&starts);
        let viewer = Viewer::new(soup.size(Size::square(600)).build().unwrap())
            .paused(true)
            .start_with(move |world| {
                counted.fetch_add(1, Relaxed);
                EngineOptions::new().kind(kind).start(world)
            });
        let mut rig = Rig::new(&viewer);
        rig.after([Action::Step]);
        let cells = |rig: &Rig| rig.playback.engine().to_world().unwrap().into_pattern();
        for (side, restarts) in [(20, 0), (400, 2)] {
            let (before, selected) = (cells(&rig), Bounds::from(Size::square(side)));
            rig.after([
                Action::Select(selected.clone()),
                point_at(0, 0),
                Action::Lift,
                point_at(7, 90),
                Action::Place,
            ]);
            let piece = before.cropped(&selected).unwrap().moved_by(&Point::new(7, 90));
            assert!(
                cells(&rig) == before.cleared(&selected).unwrap().overlaid(&piece).unwrap(),
                "{rule}"
            );
            rig.after([Action::Undo]);
            assert!(cells(&rig) == before, "{rule}");
            assert_eq!(starts.load(Relaxed), 1 + restarts);
        }
    }
}

#[test]
fn a_selection_of_a_vast_area_costs_only_its_cells() {
    let mut rig = Rig::new(&Viewer::new(world("b2o$2o$bo!")).paused(true));
    let mut after = |actions: &[Action]| {
        actions.iter().for_each(|it| rig.playback.apply(it.clone(), rig.now));
        rig.wait(0);
        rig.playback.engine().to_world().unwrap().into_pattern().trimmed()
    };
    let far = after(&[Action::Jump((1u64 << 50).into())]);
    let flipped = after(&[Action::SelectAll, Action::Turn(Symmetry::FlipLeftRight)]);
    assert!(flipped == far.transformed(Symmetry::FlipLeftRight).unwrap());
}

#[test]
fn an_endless_jump_shows_its_progress_follows_the_camera_and_can_be_paused() {
    let slow = |world| EngineOptions::new().kind(EngineKind::Reference).start(world);
    let playback = Playback::new(&blinker().start_with(slow), Instant::now()).unwrap();
    let mut player = Player::spawn(playback, || ()).unwrap();
    let viewport = Viewport::new(Point::new(2, 2), Size::square(1));
    player.act(Action::Jump(u64::MAX.into()));
    player.look(Look { viewport: viewport.clone(), focus: None });
    wait_until(|| player.receive().is_some() && !player.is_behind());
    let Scene { status, image: Some(image), .. } = player.scene() else { panic!("no image") };
    assert!(status.is_running && image.viewport == viewport && image.spots.lit.any());

    wait_until(|| player.receive().is_some() && !player.scene().status.generation.is_zero());
    player.act(Action::RunOrPause);
    wait_until(|| player.receive().is_some() && !player.scene().status.is_running);
}

#[test]
fn a_player_that_is_stuck_does_not_hold_up_its_screen() {
    let gate = Arc::new(Barrier::new(2));
    let worker_gate = Arc::clone(&gate);
    let stuck_when_empty = move |world: World| -> Result<_, EngineError> {
        if world.pattern().is_empty() {
            worker_gate.wait();
        }
        world.start()
    };
    let playback = Playback::new(&blinker().start_with(stuck_when_empty), Instant::now());
    let mut player = Player::spawn(playback.unwrap(), || ()).unwrap();
    player.act(Action::Clear);
    assert_eq!((player.receive(), player.is_behind()), (None, true));
    gate.wait();
    wait_until(|| player.receive().is_some() && player.scene().status.population == 0);
}

#[test]
fn a_panic_on_the_playback_thread_quits_the_viewer_and_is_passed_on() {
    let panics_when_empty = |world: World| {
        assert!(!world.pattern().is_empty(), "the engine broke");
        world.start()
    };
    let prepared = Prepared::new(&blinker().start_with(panics_when_empty)).unwrap();
    let mut controls = prepared.begin(Camera::new(1), Sizing::FILL, || ()).unwrap();
    controls.receive();
    assert!(!controls.wants_to_quit);

    controls.act(Action::Clear);
    wait_until(|| {
        controls.receive();
        controls.wants_to_quit
    });
    let cause = catch_unwind(AssertUnwindSafe(|| drop(controls))).unwrap_err();
    assert_eq!(cause.downcast_ref(), Some(&"the engine broke"));
}
