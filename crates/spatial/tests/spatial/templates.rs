use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use torula_grid::*;
use torula_spatial::{Template, find};

use crate::support::*;

fn shapes() -> impl Strategy<Value = Grid<Option<bool>>> {
    (1..4_usize, 1..5_usize).prop_flat_map(|(rows, cols)| {
        let cells = vec(any::<Option<bool>>(), rows * cols);
        cells.prop_map(move |cells| Grid::from_vec(Size::new(rows, cols), cells).unwrap())
    })
}

fn naive_find(
    mask: &BitGrid,
    shape: &Grid<Option<bool>>,
    symmetries: &[Symmetry],
    edges: Edges,
) -> Vec<(Rect, Symmetry)> {
    let (mut tried, mut found) = (Vec::new(), Vec::new());
    for &symmetry in symmetries {
        let pose = shape.transformed(symmetry);
        for window in mask.windows(pose.size(), edges).filter(|_| !tried.contains(&pose)) {
            if pose.cells().all(|(pos, wanted)| wanted.is_none_or(|set| window[pos] == set)) {
                found.push((Rect::new(window.origin(), pose.size()), symmetry));
            }
        }
        tried.push(pose);
    }
    found.sort_by_key(|(rect, _)| rect.origin);
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn agree_with_trying_every_window(
        mask in masks(),
        shape in shapes(),
        symmetries in subsequence(&Symmetry::ALL[..], 0..=8),
    ) {
        let template = Template::new(shape.clone()).under(symmetries.clone());
        for edges in Edges::ALL {
            let found = find(&mask, &template, edges).map(|found| (found.rect, found.symmetry));
            assert_eq!(Vec::from_iter(found), naive_find(&mask, &shape, &symmetries, edges));
        }
    }
}

#[test]
fn a_glider_is_found_across_the_corner_of_a_torus() {
    let glider = mask(".#.\n..#\n###");
    let (mut sky, origin) = (BitGrid::new(Size::new(9, 70)), Pos::new(8, 68));
    sky.paste(origin, &glider.transformed(Symmetry::RotateLeft), Edges::WRAPPED);

    let upright = Template::exact(&glider);
    assert_eq!(find(&sky, &upright, Edges::WRAPPED).next(), None);
    let any_way_up = upright.under(Symmetry::ALL);
    assert_eq!(find(&sky, &any_way_up, Edges::WRAPPED_COLS).next(), None);
    let found = find(&sky, &any_way_up, Edges::WRAPPED).map(|it| (it.rect.origin, it.symmetry));
    assert_eq!(Vec::from_iter(found), [(origin, Symmetry::RotateLeft)]);
}

#[test]
fn a_template_may_be_wider_than_a_word() {
    let (ends, origin) = (format!("#{}#", "?".repeat(128)), Pos::new(1, 150));
    let mut strip = BitGrid::new(Size::new(2, 200));
    strip.paste(origin, &mask(&ends.replace('?', ".")), Edges::WRAPPED);

    let origins = |edges| find(&strip, &ends.parse().unwrap(), edges).map(|it| it.rect.origin);
    assert_eq!(Vec::from_iter(origins(Edges::WRAPPED)), [origin]);
    assert_eq!(origins(Edges::CLIPPED).next(), None);
}

#[test]
fn an_empty_or_oversized_template_fits_nowhere() {
    for text in ["", "###"] {
        assert_eq!(find(&mask("##"), &text.parse().unwrap(), Edges::WRAPPED).next(), None);
    }
}

#[test]
fn a_stray_symbol_in_a_template_is_an_error() {
    let error = "#?\n.x".parse::<Template>().unwrap_err();
    assert_eq!(error, ParseError::Symbol { line: 2, column: 2, found: 'x' });
}
