//! A table's neighborhoods, and the ways in which its transitions may be turned.

/// The places of the neighbors among the nine cells, in the order that a transition lists them.
pub(super) fn ring(neighborhood: &str) -> Option<&'static [usize]> {
    Some(match neighborhood {
        "vonNeumann" => &[1, 5, 7, 3],
        "Moore" => &[1, 2, 5, 8, 7, 6, 3, 0],
        "hexagonal" => &[1, 5, 8, 7, 3, 0],
        "oneDimensional" => &[3, 5],
        _ => return None,
    })
}

pub(super) const NEIGHBORHOODS: &str = "vonNeumann, Moore, hexagonal or oneDimensional";

/// The symmetries of a ring of so many neighbors.
pub(super) fn names(neighbors: usize) -> &'static [&'static str] {
    match neighbors {
        2 => &["none", "permute", "reflect"],
        4 => &["none", "permute", "rotate4", "rotate4reflect", "reflect_horizontal"],
        6 => &["none", "permute", "rotate2", "rotate3", "rotate6", "rotate6reflect"],
        _ => &[
            "none",
            "permute",
            "rotate4",
            "rotate4reflect",
            "rotate8",
            "rotate8reflect",
            "reflect_horizontal",
        ],
    }
}

/// The different images of a ring under one of its [`names`].
pub(super) fn images(symmetry: &str, ring: &[u32]) -> Vec<Vec<u32>> {
    let length = ring.len();
    let turns = match symmetry.strip_prefix("rotate") {
        Some(rest) => usize::from(rest.as_bytes()[0] - b'0'),
        None if symmetry == "permute" => return permutations(ring),
        // The two neighbors of a row swap places, where in a ring the first stays.
        None if symmetry == "reflect" => 2,
        None => 1,
    };
    let directions = if symmetry.contains("reflect") { &[1, length - 1][..] } else { &[1] };
    let mut images = Vec::new();
    for direction in directions {
        for turn in (0..length).step_by(length / turns) {
            images
                .push(Vec::from_iter((0..length).map(|at| ring[(at * direction + turn) % length])));
        }
    }
    images.sort_unstable();
    images.dedup();
    images
}

fn permutations(items: &[u32]) -> Vec<Vec<u32>> {
    let mut order = items.to_vec();
    order.sort_unstable();
    let mut all = vec![order.clone()];
    // Each turn makes the next in lexicographic order, so equal items give no repeats.
    while let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) {
        let larger = order.iter().rposition(|&it| it > order[pivot]).unwrap_or(pivot);
        order.swap(pivot, larger);
        order[pivot + 1..].reverse();
        all.push(order.clone());
    }
    all
}
