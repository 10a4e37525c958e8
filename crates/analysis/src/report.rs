//! An identity as a few lines of text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use torula_grid::Offset;

use crate::apgcode::Apgcode;
use crate::identity::{Identity, Kind};

/// The code of a whole field of ash can fill the screen.
const LONGEST_CODE_SHOWN: usize = 400;

impl Identity {
    /// The verdict, a line for each other fact, and then any sources or objects. It is for people to
    /// read, so its wording may change.
    pub fn report(&self) -> String {
        let apgcode = self.apgcode().map(|apgcode| match apgcode.as_str().len() {
            ..=LONGEST_CODE_SHOWN => apgcode.to_string(),
            length => format!("{length} characters, too long to show"),
        });
        let proof = self.growth().map(|_| match self.is_proved() {
            true => "it goes on forever",
            false => "none; this was only observed, to the end of the search",
        });
        let is_as_given = self.displacement().is_none() && self.from_generation() > 0;
        let when = if is_as_given { ", at the start" } else { "" };
        let mut text = format!("{self}\n");
        text += &lines([
            ("name", self.name().map(str::to_owned)),
            ("apgcode", apgcode),
            ("moves", self.displacement().and_then(way)),
            ("population", (self.kind() != Kind::Dies).then(|| self.population().to_string())),
            (
                "box",
                self.bounding_box().map(|it| format!("{} wide, {} high{when}", it.cols, it.rows)),
            ),
            ("heat", self.heat().map(|heat| ((heat * 100.0).round() / 100.0).to_string())),
            ("proof", proof.map(str::to_owned)),
        ]);
        for source in self.sources() {
            text += &lines([
                ("source", Some(source.to_string())),
                ("name", source.name().map(str::to_owned)),
                ("moves", way(source.displacement())),
            ]);
            text += &format!("emits, each period\n{}", list(source.emits()));
        }
        if let Some(objects) = self.objects().filter(|it| it.values().sum::<u64>() > 1) {
            text += &format!("objects\n{}", list(objects));
        }
        text
    }
}

fn lines<const N: usize>(facts: [(&str, Option<String>); N]) -> String {
    let line = |(label, fact): (&str, Option<String>)| Some(format!("{label:12}{}\n", fact?));
    facts.into_iter().filter_map(line).collect()
}

/// A line for each kind of object, the commonest first.
fn list(objects: &BTreeMap<Apgcode, u64>) -> String {
    let mut objects: Vec<_> = objects.iter().collect();
    objects.sort_by_key(|&(_, count)| Reverse(count));
    let line = |(apgcode, count): (&Apgcode, _)| {
        let line = format!("{count:10}  {apgcode:17} {}", apgcode.name().unwrap_or(""));
        line.trim_end().to_owned() + "\n"
    };
    objects.into_iter().map(line).collect()
}

/// Such as `1 down and 2 left, each period`.
fn way(Offset { rows, cols }: Offset) -> Option<String> {
    let leg = |distance: isize, back: &str, forth: &str| {
        (distance != 0)
            .then(|| format!("{} {}", distance.abs(), if distance < 0 { back } else { forth }))
    };
    let legs: Vec<_> =
        leg(rows, "up", "down").into_iter().chain(leg(cols, "left", "right")).collect();
    (!legs.is_empty()).then(|| format!("{}, each period", legs.join(" and ")))
}
