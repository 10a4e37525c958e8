//! The pages of the manual, so that their Rust blocks run as doctests.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme: "README.md",
    contributing: "CONTRIBUTING.md",
    analysis: "docs/analysis.md",
    formats: "docs/formats.md",
    grids: "docs/grids.md",
    labs: "docs/labs.md",
    life: "docs/life.md",
    rules: "docs/rules.md",
}
