// A pass of DEPTH generations. `mod.rs` fills in the words that start with a dollar sign.
//
// An invocation walks down one tile. Each row that it loads goes through DEPTH stages, of which each
// keeps the two rows before it and puts out the next generation of the middle one.

const DEPTH = $DEPTH;
const WRAPS = $WRAPS;
// How many cells at each edge never change.
const FROZEN = $FROZEN;

@group(0) @binding(3) var<storage, read> slab_above: array<Cells>;
@group(0) @binding(4) var<storage, read> slab_below: array<Cells>;
@group(0) @binding(5) var<storage, read_write> next: array<Cells>;

fn with_halo(west: Cells, own: Cells, east: Cells) -> Cells {
    return (own & OWN_BITS)
        | ((west >> Cells(30u)) & Cells(1u))
        | ((east << Cells(30u)) & Cells(0x80000000u));
}

// The hot loop, which does not handle edges. Each row is loaded a step before it is used. It is
// unrolled by two, so that the stages' rows swap roles without a move. An inner loop halves its speed.
fn walk_inner(top: u32, strip: u32) {
    let stride = slab.strips;
    let lag = (DEPTH + 1u) * stride;
    var at = (top - DEPTH) * stride + strip;
    var west = now[at - 1u];
    var own = now[at];
    var east = now[at + 1u];
    $STATE
    for (var fed = 0u; fed < slab.band_rows + 2u * DEPTH; fed += 2u) {
        var cells = with_halo(west, own, east);
        at += stride;
        west = now[at - 1u];
        own = now[at];
        east = now[at + 1u];
        $INNER_STAGES
        if fed >= 2u * DEPTH { next[at - lag] = cells; }

        cells = with_halo(west, own, east);
        at += stride;
        west = now[at - 1u];
        own = now[at];
        east = now[at + 1u];
        $INNER_STAGES
        if fed >= 2u * DEPTH { next[at - lag] = cells; }
    }
}

// A strip of a row in this slab or near it. A lone slab is its own neighbor, however short it is.
fn stored(row: i32, strip: u32) -> Cells {
    if row < 0 {
        return slab_above[(slab.rows_above - 1u - u32(-1 - row) % slab.rows) * slab.strips + strip];
    }
    if u32(row) >= slab.rows {
        return slab_below[u32(row) % slab.rows * slab.strips + strip];
    }
    return now[u32(row) * slab.strips + strip];
}

// One cell, in every bit of a word.
fn cell(row: i32, col: u32) -> u32 {
    let word = stored(row, col / STRIP_COLS)[col % 4u];
    return 0u - ((word >> (col % STRIP_COLS / 4u + 1u)) & 1u);
}

fn four_cells(row: i32, cols: vec4<u32>) -> Cells {
    return Cells(cell(row, cols.x), cell(row, cols.y), cell(row, cols.z), cell(row, cols.w));
}

// All bits if the row is on the board, and at least `margin` from its edges.
fn if_inside(row: i32, margin: i32) -> Cells {
    let above = slab.is_first != 0u && row < margin;
    let below = slab.is_last != 0u && row >= i32(slab.rows) - margin;
    return select(ALL, NONE, !WRAPS && (above || below));
}

// The same walk for any tile. On a torus it fetches the four columns beyond each edge from the far
// side. Otherwise each stage puts back the cells that must not change.
fn walk_outer(top: i32, strip: u32) {
    let cols = i32(slab.cols);
    let on_board = between(0, cols, strip);
    let evolving = select(between(FROZEN, cols - FROZEN, strip), ALL, WRAPS);
    let past_west = between(-4, 0, strip);
    let past_east = between(cols, cols + 4, strip);
    let words = vec4(0u, 1u, 2u, 3u);
    let west_cols = (words + 4u * (slab.cols - 1u)) % slab.cols;
    let east_cols = (words - slab.cols) % 4u % slab.cols;

    let end = min(top + i32(slab.band_rows), i32(slab.rows));
    $STATE
    for (var row = top - i32(DEPTH); row < end + i32(DEPTH); row++) {
        let west = stored(row, max(strip, 1u) - 1u);
        let east = stored(row, min(strip + 1u, slab.strips - 1u));
        var cells = with_halo(west, stored(row, strip), east) & on_board & if_inside(row, 0);
        if WRAPS && any(past_west != NONE) { cells |= past_west & four_cells(row, west_cols); }
        if WRAPS && any(past_east != NONE) { cells |= past_east & four_cells(row, east_cols); }
        $OUTER_STAGES
        if row - i32(DEPTH) >= top { next[(u32(row) - DEPTH) * slab.strips + strip] = cells; }
    }
}

// The outer tiles come first, as they take longest: whole bands, and then the ends of the inner
// bands. The inner tiles start a new workgroup, so that none runs both walks.
@compute @workgroup_size(WORKGROUP)
fn main(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let tile = invocation(id, workgroups);
    let outer_strips = slab.strips - slab.inner_strips;
    let across = (slab.bands - slab.inner_bands) * slab.strips;
    let outer = across + slab.inner_bands * outer_strips;
    let first_inner = (outer + WORKGROUP - 1u) / WORKGROUP * WORKGROUP;

    if tile < outer {
        var band = (1u + slab.inner_bands + tile / slab.strips) % slab.bands;
        var strip = tile % slab.strips;
        if tile >= across {
            band = 1u + (tile - across) / outer_strips;
            strip = (1u + slab.inner_strips + (tile - across) % outer_strips) % slab.strips;
        }
        walk_outer(i32(band * slab.band_rows), strip);
    } else if tile >= first_inner && tile - first_inner < slab.inner_bands * slab.inner_strips {
        let band = 1u + (tile - first_inner) / slab.inner_strips;
        walk_inner(band * slab.band_rows, 1u + (tile - first_inner) % slab.inner_strips);
    }
    finish(tile);
}
