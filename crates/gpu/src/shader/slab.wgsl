// The declarations that all shaders share. `strip.rs` and `plan.rs` explain the terms.

alias Cells = vec4<u32>;

const NONE = Cells(0u);
const ALL = Cells(0xffffffffu);
const OWN_BITS = Cells(0x7ffffffeu);
const STRIP_COLS = 120u;
const WORKGROUP = 64u;

struct Slab {
    cols: u32,
    strips: u32,
    inner_strips: u32,
    rows: u32,
    band_rows: u32,
    bands: u32,
    inner_bands: u32,
    rows_above: u32,
    is_first: u32,
    is_last: u32,
}

@group(0) @binding(0) var<storage, read_write> finished: atomic<u32>;
@group(0) @binding(1) var<uniform> slab: Slab;
@group(0) @binding(2) var<storage, read> now: array<Cells>;

// A dispatch has a second dimension only because the first is limited.
fn invocation(id: vec3<u32>, workgroups: vec3<u32>) -> u32 {
    return id.y * workgroups.x * WORKGROUP + id.x;
}

// Counts each workgroup once, so that the host can tell whether a submission ran.
fn finish(tile: u32) {
    if tile % WORKGROUP == 0u { atomicAdd(&finished, 1u); }
}

// The bits of a strip, its halo included, that hold the board's columns left of `col`.
fn left_of(col: i32, strip: u32) -> Cells {
    let held = clamp(col - i32(strip * STRIP_COLS) + 4, 0, 128);
    let bits = (Cells(u32(held)) + Cells(3u, 2u, 1u, 0u)) / 4u;
    return select((Cells(1u) << bits) - 1u, ALL, bits == Cells(32u));
}

fn between(first_col: i32, end_col: i32, strip: u32) -> Cells {
    return left_of(end_col, strip) & ~left_of(first_col, strip);
}
