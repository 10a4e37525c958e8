// Adds a slab's live cells to a number of 64 bits.

@group(0) @binding(3) var<storage, read_write> total: array<atomic<u32>, 2>;

@compute @workgroup_size(WORKGROUP)
fn main(
    @builtin(global_invocation_id) id: vec3<u32>,
    @builtin(num_workgroups) workgroups: vec3<u32>,
) {
    let tile = invocation(id, workgroups);
    let strip = tile % slab.strips;
    let top = tile / slab.strips * slab.band_rows;
    let counted = OWN_BITS & left_of(i32(slab.cols), strip);

    var counts = NONE;
    for (var row = top; row < min(top + slab.band_rows, slab.rows); row++) {
        counts += countOneBits(now[row * slab.strips + strip] & counted);
    }
    let count = counts.x + counts.y + counts.z + counts.w;
    if atomicAdd(&total[0], count) > ~count {
        atomicAdd(&total[1], 1u);
    }
    finish(tile);
}
