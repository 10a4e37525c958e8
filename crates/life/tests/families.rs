//! Rules with more states or a larger neighborhood, tubes, and B0 on the plane, against the reference.

mod common;

use common::boards::{shapes, topology};
use common::{rules, seeded};
use proptest::prelude::*;
use proptest::sample::select;
use torula_grid::{Grid, Offset, Pos, Size};
use torula_life::*;

fn rule(text: &str) -> Rule {
    RuleBook::new().rule(text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn generations() -> impl Strategy<Value = Rule> {
    let base = prop_oneof![
        "B1?2?3?4?5?6?7?8?/S0?1?2?3?4?5?6?7?8?/n",
        "B1?2?3?4?/S0?1?2?3?4?/n[HV]",
        "B(2-?[ak])?3(5-?[nq])?/S2(3-?i)?(4-?w)?/n",
        "(B3/S23|B2/S)/n",
    ];
    let states = prop_oneof![3..10usize, select(vec![17, 18, 33, 66, 129, 130, 256])];
    (base, states).prop_map(|(base, states)| rule(&base.replace("/n", &format!("/{states}"))))
}

/// Limits are drawn as shares of the greatest count, so that soups neither die nor fill up at once.
fn larger_than_life() -> impl Strategy<Value = Rule> {
    let shaped = prop_oneof![
        6 => (1..6usize, "[MNC2+X*#BDHA3LG]"),
        2 => (6..12usize, "[MNC2+X*#BDHA3LG]"),
        1 => (12..40usize, "[MN+]"),
        1 => (Just(2), "@[1-9A-F]{6}L?"),
        2 => (Just(1), "W[1-7][0-9A-F]{8}(,0[0-9A-F]{2})?L?"),
        1 => (Just(1), "W7F[0-9A-F]{16}"),
    ];
    let shares = prop::array::uniform4(0.0..0.5f64);
    (shaped, select(vec![2, 2, 3, 5]), shares, 0..3).prop_filter_map(
        "B0 has only two states",
        |((range, shape), states, shares, middle)| {
            let states = if shape.contains(',') { 3 } else { states };
            let read = |text: String| RuleBook::new().rule(&text).ok();
            let is_count =
                |count| read(format!("R{range},C{states},S{count},B,N{shape}")).is_some();
            let most = (0..12)
                .rev()
                .fold(0, |most, bit| most | usize::from(is_count(most | 1 << bit)) << bit);
            let [s, more, b, wider] = shares.map(|share| (share * most as f64) as usize);
            let (s_end, b_end) = (s + more, b + wider / 2);
            read(match middle {
                2 => format!("R{range},C{states},S{s}-{s_end},{most},B{b}-{b_end},N{shape}"),
                _ => format!("R{range},C{states},M{middle},S{s}..{s_end},B{b}..{b_end},N{shape}"),
            })
        },
    )
}

fn marked() -> impl Strategy<Value = Rule> {
    "(Life|B36/S23|B2/S34H|B2-a/S12|B13/S012V)(History|Super)".prop_map(|text| rule(&text))
}

/// A table's neighborhoods, and where each input lies.
const NEIGHBORHOODS: [(&str, &[(isize, isize)]); 4] = [
    ("vonNeumann", &[(0, 0), (-1, 0), (0, 1), (1, 0), (0, -1)]),
    ("Moore", &[(0, 0), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]),
    ("hexagonal", &[(0, 0), (-1, 0), (0, 1), (1, 1), (1, 0), (0, -1), (-1, -1)]),
    ("oneDimensional", &[(0, 0), (0, -1), (0, 1)]),
];

/// A table in which each input is a set of states.
#[derive(Clone, Debug)]
struct Table {
    states: u8,
    neighborhood: usize,
    transitions: Vec<(Vec<Vec<u8>>, u8)>,
}

impl Table {
    fn rule(&self) -> Rule {
        let (name, inputs) = NEIGHBORHOODS[self.neighborhood];
        let mut text = format!(
            "@RULE Test\n@TABLE\nn_states:{}\nneighborhood:{name}\nsymmetries:none\n{}0\n",
            self.states,
            "0,".repeat(inputs.len())
        );
        for (sets, output) in &self.transitions {
            for (at, set) in sets.iter().enumerate() {
                text += &format!("var v{at}={set:?}\n").replace('[', "{").replace(']', "}");
            }
            text.extend((0..inputs.len()).map(|at| format!("v{at},")));
            text += &format!("{output}\n");
        }
        RuleBook::new().add_table(&text).unwrap()
    }

    /// The output of the first transition that matches.
    fn next(&self, inputs: &[u8]) -> u8 {
        let matches = |sets: &[Vec<u8>]| sets.iter().zip(inputs).all(|(set, it)| set.contains(it));
        let found = self.transitions.iter().find(|(sets, _)| matches(sets));
        found.filter(|_| inputs.iter().any(|&it| it > 0)).map_or(inputs[0], |it| it.1)
    }
}

/// Their sizes lie on both sides of that up to which all neighborhoods are listed.
fn tables() -> impl Strategy<Value = Table> {
    (select(vec![2u8, 3, 4, 5, 8, 12, 13, 40]), 0..4usize).prop_flat_map(
        |(states, neighborhood)| {
            let all = Vec::from_iter(0..states);
            let some = prop::sample::subsequence(all.clone(), all.len() / 2..all.len());
            let sets = prop::collection::vec(
                prop_oneof![Just(all), some],
                NEIGHBORHOODS[neighborhood].1.len(),
            );
            prop::collection::vec((sets, 0..states), 1..10).prop_map(move |transitions| Table {
                states,
                neighborhood,
                transitions,
            })
        },
    )
}

/// Rules of range 1 with more than two states, or a table.
fn near_rules() -> impl Strategy<Value = Rule> {
    prop_oneof![
        4 => generations(),
        2 => marked(),
        3 => tables().prop_map(|table| table.rule()),
        1 => Just(rule("WireWorld")),
    ]
}

/// Half the cells are dead, a quarter in state 1, and the rest in any state.
fn soup(seed: u64, size: Size, rule: &Rule) -> Pattern {
    let mut noise = seed | 1;
    Pattern::from_states(&Grid::from_fn(size, |_| {
        noise = noise.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        match noise >> 62 {
            0 | 1 => 0,
            2 => 1,
            _ => ((noise >> 32) as usize % rule.states()) as u8,
        }
    }))
}

fn world(cells: Pattern, rule: Rule, topology: Topology) -> World {
    World::builder(cells).rule(rule).topology(topology).build().unwrap()
}

fn board(seed: u64, rule: Rule, topology: Topology) -> World {
    world(soup(seed, topology.size().unwrap(), &rule), rule, topology)
}

/// Runs these engines at every level through the same steps, with an edit after each.
fn check(world: World, kinds: &[EngineKind], steps: &[u64]) {
    let start =
        |kind, simd| EngineOptions::new().kind(kind).simd(simd).start(world.clone()).unwrap();
    let mut engines: Vec<_> = kinds
        .iter()
        .flat_map(|&kind| Simd::available().map(move |simd| start(kind, simd)))
        .collect();
    let mut reference = Reference::new(world.clone()).unwrap();
    let (edit, highest) = (Point::ORIGIN, (world.rule().states() - 1) as u8);
    let viewport = Viewport::new(Point::new(-3, -5), Size::new(20, 70));
    for &generations in steps {
        reference.step_by(generations).unwrap();
        let (right, picture) =
            (reference.to_world().unwrap(), reference.view_states(&viewport).unwrap());
        for engine in &mut engines {
            engine.step_by(generations).unwrap();
            assert!(engine.to_world().unwrap() == right, "{engine:?} after {generations}");
            assert_eq!(engine.population().unwrap(), right.pattern().population());
            assert_eq!(engine.bounds().unwrap(), right.pattern().bounds());
            assert_eq!(engine.view_states(&viewport).unwrap(), picture);
            for (pos, &state) in picture.cells().step_by(97) {
                assert_eq!(engine.state(&(&Point::new(-3, -5) + &pos.into())).unwrap(), state);
            }
            engine.set_state(&edit, highest).unwrap();
        }
        reference.set_state(&edit, highest).unwrap();
    }
}

fn places() -> impl Strategy<Value = Point> {
    (-140..20, -400..20).prop_map(|(row, col)| Point::new(row, col))
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn range_1_on_any_board(seed: u64, rule in near_rules(), suffix in shapes(), cols in 1..150usize, rows in 1..40usize, deep in 2..70u64) {
        check(board(seed, rule, topology(suffix, cols, rows)), &[EngineKind::Dense], &[1, deep, 2]);
    }

    #[test]
    fn range_1_on_the_plane(seed: u64, rule in near_rules(), side in 1..30usize, at in places(), deep in 2..45u64) {
        let cells = soup(seed, Size::square(side), &rule).moved_to(at);
        check(world(cells, rule, Topology::PLANE), &[EngineKind::Tiled, EngineKind::HashLife], &[1, deep, 2]);
    }

    #[test]
    fn larger_than_life_on_a_board(seed: u64, rule in larger_than_life(), suffix in "[TTPF]w,h", cols in 0..80usize, rows in 0..12usize) {
        let least = 2 * rule.range();
        let steps = if least > 24 { &[1][..] } else { &[1, 3] };
        check(board(seed, rule, topology(&suffix, least + cols, least + rows)), &[EngineKind::Dense], steps);
    }

    /// The rows between the soups are skipped if there are enough, and the board takes several strips.
    #[test]
    fn larger_than_life_across_empty_rows(seed: u64, rule in larger_than_life(), gaps in prop::array::uniform3(0..70usize)) {
        prop_assume!(rule.range() < 8);
        let tops = gaps.iter().scan(0, |end, gap| { *end += gap + 12; Some(*end - 12) });
        let (mut cells, patch) = (Grid::from_fn(Size::new(260, 30), |_| 0), soup(seed, Size::new(12, 30), &rule));
        for top in tops {
            for pos in Size::new(12, 30).positions() {
                cells[Pos::new(top + pos.row, pos.col)] = patch.state(&pos.into());
            }
        }
        check(world(Pattern::from_states(&cells), rule, "T30,260".parse().unwrap()), &[EngineKind::Dense], &[1, 1]);
    }

    #[test]
    fn larger_than_life_on_the_plane(seed: u64, rule in larger_than_life(), side in 1..24usize, at in places()) {
        prop_assume!(rule.range() < 8);
        let cells = soup(seed, Size::square(side), &rule).moved_to(at);
        check(world(cells, rule, Topology::PLANE), &[EngineKind::Auto], &[1, 2]);
    }

    #[test]
    fn tubes_and_b0(seed: u64, rule in prop_oneof![rules(), near_rules()], suffix in "[TP](0,h|w,0)|", across in 1..150usize, deep in 2..40u64) {
        let suffix = suffix.replace(['w', 'h'], &across.to_string());
        let topology = RuleBook::new().spec(&format!("Life:{suffix}")).map_or(Topology::PLANE, |it| it.topology.unwrap());
        let cells = soup(seed, Size::square(across.min(20)), &rule);
        check(world(cells, rule, topology), &[EngineKind::Auto], &[1, deep, 2]);
    }

    #[test]
    fn a_table_gives_its_first_match(table in tables(), cells in prop::collection::vec(any::<[u8; 9]>(), 200)) {
        let (rule, places) = (table.rule(), NEIGHBORHOODS[table.neighborhood].1);
        for cells in cells {
            let state_at = |down: isize, right: isize| cells[(3 * down + right + 4) as usize] % table.states;
            let inputs = Vec::from_iter(places.iter().map(|&(down, right)| state_at(down, right)));
            prop_assert_eq!(rule.next(&Point::ORIGIN, |it| state_at(it.rows, it.cols)), table.next(&inputs));
        }
    }

    #[test]
    fn a_rule_reads_back_as_it_prints(original in prop_oneof![generations(), larger_than_life(), marked()]) {
        prop_assert_eq!(&rule(&original.to_string()), &original);
        prop_assert!(original.to_string().parse::<Rule>().is_err());
    }
}

/// These boards are cut into several windows, which threads share.
#[test]
fn boards_of_many_windows() {
    for (text, suffix, steps) in [
        ("345/2/4", "T1500,400", 3),
        ("/2/3", "K1500*,390", 1),
        ("345/2/4", "P40,520", 67),
        ("345/2/9", "T20,1030", 65),
        ("R2,C3,S6-11,B7-9", "P4200,100", 1),
        ("R1,C2,S3-5,B4-5,NL", "T4200,31", 1),
        ("R3,C2,S20-30,B22-27", "T70,600", 2),
        ("WireWorld", "T1100,300", 2),
    ] {
        check(board(5, rule(text), suffix.parse().unwrap()), &[EngineKind::Auto], &[steps]);
    }
}

#[test]
fn the_next_state_on_a_grid_of_triangles_follows_the_place() {
    let (rule, corner) = (rule("R1,C2,S3-5,B4-5,NL"), Point::new(-7, -4));
    let start = world(soup(3, Size::square(12), &rule).moved_to(corner), rule, Topology::PLANE);
    let mut engine = start.clone().start().unwrap();
    engine.step_by(1).unwrap();
    for at in Size::square(12).positions().map(|pos| &Point::new(-7, -4) + &pos.into()) {
        let state_at = |it: Offset| start.pattern().state(&(&at + &Point::new(it.rows, it.cols)));
        assert_eq!(start.rule().next(&at, state_at), engine.state(&at).unwrap(), "{at:?}");
    }
}

#[test]
fn all_weights_may_be_zero() {
    for text in ["R1,C2,S,B0,NW111101111,00", "R1,C3,S0,B,NW000000000,012L"] {
        check(board(1, rule(text), "T70,20".parse().unwrap()), &[EngineKind::Dense], &[1, 2]);
    }
}

/// A thread keeps its working memory, in which the first rule leaves states that the second lacks.
#[test]
fn a_table_runs_after_one_with_more_states() {
    for states in [250, 5] {
        let transitions = vec![(vec![vec![1]; 9], 2)];
        let rule = Table { states, neighborhood: 1, transitions }.rule();
        let cells = Pattern::from_states(&Grid::from_fn(Size::square(20), |_| states - 1));
        check(world(cells, rule, "T20,20".parse().unwrap()), &[EngineKind::Dense], &[3]);
    }
}

#[test]
fn auto_takes_hashlife_for_a_long_run_of_a_table() {
    let ring = Grid::from_vec(Size::square(3), vec![0, 1, 0, 2, 0, 3, 0, 3, 0]).unwrap();
    let clock = world(Pattern::from_states(&ring), rule("WireWorld"), Topology::PLANE);
    let mut engine = clock.clone().start().unwrap();
    assert_eq!(engine.name(), "tiled");
    engine.step_by(1 << 50).unwrap();
    assert_eq!(
        (engine.name(), engine.to_world().unwrap().pattern()),
        ("hashlife", clock.pattern())
    );
}

#[test]
fn engines_refuse_by_name_what_they_cannot_run() {
    let (brain, bosco) = (rule("/2/3"), rule("bosco"));
    let torus = board(1, brain.clone(), "T20,20".parse().unwrap());
    let plane = |rule: &Rule| world(soup(1, Size::square(4), rule), rule.clone(), Topology::PLANE);
    let errors = [
        (Board::new(torus).unwrap_err(), "Generations"),
        (HashLife::new(plane(&brain)).unwrap_err(), "Generations"),
        (Tiled::new(plane(&bosco)).unwrap_err(), "Larger than Life"),
        (
            EngineOptions::new().kind(EngineKind::HashLife).start(plane(&bosco)).unwrap_err(),
            "Larger than Life",
        ),
    ];
    for (error, family) in errors {
        assert!(error.to_string().contains(family), "{error}");
    }
}

#[test]
fn a_board_takes_two_buffers_of_its_planes() {
    let world = World::random(Soup::new(1))
        .rule(rule("345/2/4"))
        .topology("T512,512".parse().unwrap())
        .build()
        .unwrap();
    let bytes = 2 * 3 * 512 * 512 / 8;
    let start = |cap| EngineOptions::new().memory(cap).start(world.clone());
    assert!(start(bytes).is_ok());
    assert!(matches!(start(bytes - 1), Err(EngineError::OutOfMemory { .. })));
}

#[test]
fn spellings_have_one_canonical_form() {
    for (text, canonical) in [
        ("B2/S345/4", "345/2/4"),
        ("b2/s345/c4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("S345/B2/4H", "345/2/4H"),
        ("23/3/2", "B3/S23"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c2,s7,5-6,b8,nm", "R2,C0,S5-7,B8"),
        ("b3/s23history", "LifeHistory"),
        ("wire world", "WireWorld"),
        ("B2mp/S34H", "B2-o/S34H"),
    ] {
        assert_eq!(rule(text).to_string(), canonical);
    }
}

#[test]
fn faults_and_limits_are_named() {
    for (text, cause) in [
        ("345/2/257", "from 2 to 256"),
        ("345/02/4", "B0"),
        ("/2/3:T64,64", "unexpected ':'"),
        ("R501,C0,M0,S1..2,B1..2,NM", "from 1 to 500"),
        ("R1,C0,M0,S1..9,B1..2,NM", "at most 8"),
        ("W31", "even number"),
        ("JvN29", "von Neumann"),
        ("LifeInvestigator", "Investigator"),
        ("Missing", "Missing.rule"),
    ] {
        let error = RuleBook::new().rule(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let head = "@RULE T\n@TABLE\nn_states:200\nneighborhood:vonNeumann\nsymmetries:none\n";
    let all = Vec::from_iter((0..200).map(|it| it.to_string())).join(",");
    for (body, cause) in [
        ("0,1,2,3\n".to_owned(), "line 6: a transition has 6 entries"),
        ("\n0,1,2,3,4,200\n".to_owned(), "line 7: expected a state from 0 to 199"),
        ("0,a,0,0,0,1\n".to_owned(), "line 6: the variable"),
        ("0,{1,2},0,0,0,2\n".to_owned(), "line 6: a set of states needs a name"),
        (
            format!("var a={{{all}}}\nvar b={{a}}\nvar c={{a}}\na,a,b,b,c,c\n"),
            "line 9: spelled out",
        ),
    ] {
        let error = RuleBook::new().add_table(&format!("{head}{body}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn symmetries_and_bound_variables_are_spelled_out() {
    let next = |symmetry: &str, [north, east, south, west]: [u8; 4]| {
        let text = format!(
            "@RULE T\n@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:{symmetry}\nvar a={{2,3}}\n0,1,a,0,0,a"
        );
        let cells = [[0, north, 0], [west, 0, east], [0, south, 0]];
        let rule = RuleBook::new().add_table(&text).unwrap();
        rule.next(&Point::ORIGIN, |it| cells[(it.rows + 1) as usize][(it.cols + 1) as usize])
    };
    let rings = [[1, 3, 0, 0], [0, 1, 2, 0], [1, 0, 0, 2], [0, 2, 1, 0], [1, 0, 3, 0]];
    for (symmetry, outputs) in [
        ("none", [3, 0, 0, 0, 0]),
        ("rotate4", [3, 2, 0, 0, 0]),
        ("reflect_horizontal", [3, 0, 2, 0, 0]),
        ("rotate4reflect", [3, 2, 2, 2, 0]),
        ("permute", [3, 2, 2, 2, 3]),
    ] {
        assert_eq!(rings.map(|ring| next(symmetry, ring)), outputs, "{symmetry}");
    }
}
