//! The `console` blocks of the manual: each `$` line must print what follows it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::scratch::Scratch;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Whether the lines are as shown, where a line `...` stands for any lines.
fn matches(printed: &[&str], shown: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| matches(&printed[skip..], rest)),
        [line, rest @ ..] => printed.first() == Some(line) && matches(&printed[1..], rest),
    }
}

/// Runs a page's commands in a folder that has the repository's sample files, and counts them.
fn follow(page: &Path) -> usize {
    let scratch = Scratch::new();
    for folder in [
        "starters",
        "examples/boards",
        "examples/class",
        "examples/fields",
        "examples/rules",
        "docs/images",
    ] {
        fs::create_dir_all(scratch.path(folder)).unwrap();
        for file in fs::read_dir(root().join(folder)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), scratch.path(folder).join(file.file_name())).unwrap();
        }
    }
    let text = fs::read_to_string(page).unwrap();
    let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let steps: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for step in &steps {
        let lines: Vec<_> = step.lines().collect();
        let ended = scratch.run(lines[0].strip_prefix("torula ").unwrap());
        let printed: Vec<_> = ended.stdout.lines().map(str::trim_end).collect();
        let is_right = ended.code != Some(2) && matches(&printed, &lines[1..]);
        assert!(is_right, "{}: {}\n{}{}", page.display(), lines[0], ended.stdout, ended.stderr);
    }
    steps.len()
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([root().join("README.md")]);
    assert!(pages.map(|page| follow(&page)).sum::<usize>() >= 10);
}
