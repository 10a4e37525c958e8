//! Rules with more states or a larger neighborhood.

use std::fs;

use crate::scratch::Scratch;

/// Every live cell goes to this state.
fn table(state: u8) -> String {
    format!(
        "@RULE T\n@TABLE\nn_states:6\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,{state}\n"
    )
}

#[test]
fn a_saved_run_continues_to_the_same_checksum() {
    let scratch = Scratch::new();
    for rule in ["345/2/4", "R2,C3,S4-9,B5-7", "LifeHistory"] {
        let soup = format!("run --rule {rule} --width 90 --height 70 --seed 1");
        let whole = scratch.json(&format!("{soup} -n 30"));
        for file in ["half.rle", "half.mc"] {
            scratch.text(&format!("{soup} -n 10 -o {file}"));
            let rest = scratch.json(&format!("run {file} -n 20 --all-states"));
            assert_eq!((&rest["checksum"], &rest["rule"]), (&whole["checksum"], &whole["rule"]));
        }
    }
}

#[test]
fn the_checksum_tells_states_apart_and_is_the_old_one_for_state_1() {
    let checksum = |rule: &str, runs: &str| {
        let scratch =
            Scratch::new().with("a.rle", &format!("x = 2, y = 1, rule = {rule}:T5,5\n{runs}!"));
        scratch.json("run a.rle -n 0")["checksum"].clone()
    };
    assert_eq!(checksum("/2/4", "2A"), checksum("B3/S23", "2o"));
    assert_ne!(checksum("/2/4", "AB"), checksum("/2/4", "2A"));
    assert_ne!(checksum("/2/4", "AB"), checksum("/2/4", "AC"));
}

#[cfg(unix)]
#[test]
fn tables_are_looked_for_in_order() {
    let pattern = "x = 1, y = 1, rule = T\nA!\n";
    let scratch =
        Scratch::new().with("a.rle", &format!("{pattern}{}", table(2))).with("T.rule", &table(3));
    for (folder, state) in [("named", 4), ("listed", 5)] {
        fs::create_dir(scratch.path(folder)).unwrap();
        fs::write(scratch.path(folder).join("T.rule"), table(state)).unwrap();
    }
    let state = |flags: &str| {
        let child =
            scratch.spawn_after("export TORULA_RULES=listed", &format!("run a.rle {flags}"));
        let text = crate::scratch::Ended::wait_for(child).stdout;
        text[..text.find('!').unwrap()].chars().last().unwrap()
    };
    assert_eq!(state("--rules named"), 'B');
    fs::write(scratch.path("a.rle"), pattern).unwrap();
    assert_eq!(state("--rules named"), 'C');
    fs::remove_file(scratch.path("T.rule")).unwrap();
    assert_eq!((state("--rules named"), state("")), ('D', 'E'));
    scratch.refuses("run a.rle", &["T.rule", "--rules"]);
}

#[test]
fn what_cannot_keep_or_run_states_refuses() {
    let scratch = Scratch::new().with("a.rle", "x = 2, y = 2, rule = /2/3:T9,9\n2A$2B!");
    scratch.refuses("run a.rle -o a.pbm", &["pbm", "states"]);
    scratch.refuses("convert a.rle - --to cells", &["cells", "states"]);
    scratch.refuses("census --rule /2/3", &["Generations"]);
    scratch.refuses("check a.rle a.rle", &["cannot be checked for Generations"]);
    scratch.refuses("run --rule bosco --width 8 --seed 1", &["at least 10 wide", "--width"]);
    scratch.refuses("run --starter glider --rule Life:T0,2", &["does not fit", ":T0,2"]);
    scratch.refuses(
        "run --rule bosco --edges unbounded --engine hashlife --seed 1",
        &["Larger than Life"],
    );
    assert_eq!(scratch.names(), ["a.rle"]);
}

#[test]
fn identify_gives_kind_period_and_speed() {
    let scratch = Scratch::new()
        .with("ship.rle", "x = 2, y = 2, rule = /2/3\n2A$2B!")
        .with("ring.rle", "x = 3, y = 3, rule = WireWorld\n.A$B.C$.C!")
        .with("lone.rle", "x = 1, y = 1, rule = /2/9\nA!");
    let [ship, ring, lone] =
        ["ship", "ring", "lone"].map(|it| scratch.json(&format!("identify {it}.rle")));
    assert_eq!((&ship["kind"], &ship["dy"]), (&"spaceship".into(), &(-1).into()));
    assert_eq!((&ring["kind"], &ring["period"]), (&"oscillator".into(), &4.into()));
    assert_eq!((&lone["kind"], &lone["from_generation"]), (&"dies".into(), &"8".into()));
}

#[test]
fn a_picture_is_in_the_colors_of_the_rule() {
    let scratch = Scratch::new().with("a.rle", "x = 3, y = 1, rule = WireWorld\nABC!");
    for name in ["a.png", "a.gif"] {
        scratch.text(&format!("convert a.rle {name}"));
        let palette = [0, 0, 0, 80, 160, 255, 255, 255, 255, 255, 128, 0];
        assert!(fs::read(scratch.path(name)).unwrap().windows(12).any(|bytes| bytes == palette));
    }
}

#[test]
fn the_rule_flag_finds_the_table_that_came_with_the_pattern() {
    let scratch = Scratch::new()
        .with("a.rle", &format!("x = 1, y = 1, rule = T\nA!\n{}", table(2)))
        .with("T.rule", &table(3))
        .with("Bare.rule", "@RULE Bare\n@table\n");
    assert!(scratch.text("run a.rle --rule T:T3,1").contains(&format!(".B!\n{}", table(2))));
    scratch.refuses("run a.rle --rule T.rule", &["without .rule", "--rules"]);
    scratch.refuses("run a.rle --rule Bare", &["Bare.rule", "no @TABLE"]);
}

#[test]
fn marks_are_kept_or_their_loss_is_told() {
    let scratch = Scratch::new()
        .with("marked.rle", "x = 3, y = 1, rule = LifeHistory\nABC!")
        .with("plain.rle", "x = 3, y = 1, rule = LifeHistory\n3A!");
    assert!(scratch.run("run marked.rle -n 0").stderr.contains("--all-states"));
    assert_eq!(scratch.run("run plain.rle -n 0").stderr, "");
    assert!(scratch.text("run marked.rle -n 0 --rule LifeHistory").ends_with("ABC!\n"));
}

#[test]
fn a_b0_pattern_from_the_plane_is_put_on_a_board_with_a_warning() {
    let scratch = Scratch::new().with("a.rle", "#CXRLE Gen=1\nx = 1, y = 1, rule = B03/S23\no!");
    assert!(scratch.run("run a.rle --width 9 --json").stderr.contains("complement"));
    assert_eq!(scratch.run("run a.rle --json").stderr, "");
}

#[test]
fn a_size_may_repeat_the_side_of_a_tube() {
    let tube = "run --starter glider --rule Life:T0,8";
    assert_eq!(Scratch::new().json(&format!("{tube} --height 8"))["rule"], "B3/S23:T0,8");
    Scratch::new().refuses(&format!("{tube} --height 9"), &["a height of 9"]);
}
