use std::fs;

use proptest::prelude::*;
use torula_io::{Document, Format, PbmReader, ReadOptions};
use torula_life::*;
use torula_mpi::{Band, BandOptions};

use crate::common::seeded;
use crate::stepping::{edges, only_cause, scatter};
use crate::threads::{connect, on_ranks, run};

fn soup(cols: usize, rows: usize) -> Document {
    let soup = World::random(Soup::new(1)).width(cols).height(rows).generation(12u32);
    let mut document = Document::new(soup.build().unwrap());
    document.name = Some("Soup".to_owned());
    document
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn bands_read_and_write_the_same_files_as_one_process(
        ranks in 1..4usize,
        edges in edges(),
        (cols, rows) in (1..140usize, 3..20usize),
        margin in prop_oneof![Just(0), 0..40usize],
    ) {
        let folder = tempfile::tempdir().unwrap();
        let [input, output] = ["in.pbm", "out.pbm"].map(|name| folder.path().join(name));
        let mut document = soup(cols, rows);
        torula_io::save(&input, &document, Format::Pbm).unwrap();
        let place = |world: &World| {
            let world = world.clone().into_builder().boundary(edges);
            world.width(cols + margin).height(rows + margin).build().unwrap()
        };
        on_ranks(ranks, |cluster| {
            let mut file = PbmReader::open(&input, &ReadOptions::new()).unwrap().unwrap();
            let blank = place(&file.blank().world);
            let band = Band::from_pbm(cluster, &blank, &mut file, &BandOptions::new()).unwrap();
            assert!(band.save_pbm(&output, file.blank()).unwrap());
        });
        document.world = place(&document.world);
        let mut expected = Vec::new();
        torula_io::write(&mut expected, &document, Format::Pbm).unwrap();
        prop_assert_eq!(fs::read(output).unwrap(), expected);
    }
}

#[test]
fn only_the_leader_gathers_what_cannot_be_written_in_parts() {
    let (folder, document) = (tempfile::tempdir().unwrap(), soup(70, 9));
    let gathered = on_ranks(2, |cluster| {
        let band = scatter(cluster, &document.world);
        assert!(!band.save_pbm(folder.path().join("out.pbm.gz"), &document).unwrap());
        band.gather().unwrap()
    });
    assert_eq!(gathered, [Some(document.world), None]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_rank_that_cannot_write_leaves_the_earlier_file() {
    let (folder, document) = (tempfile::tempdir().unwrap(), soup(70, 9));
    let output = folder.path().join("out.pbm");
    fs::write(&output, "earlier").unwrap();
    let mut ends = connect(2);
    ends[1].blind_to = Some(folder.path().to_owned());
    let errors = run(ends, |cluster| {
        scatter(cluster, &document.world).save_pbm(&output, &document).unwrap_err()
    });
    assert!(only_cause(errors).1.contains(".out.pbm."));
    assert_eq!(fs::read(output).unwrap(), b"earlier");
}
