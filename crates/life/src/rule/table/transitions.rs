//! Reading a `@TABLE`, and expanding its variables and symmetries.

use std::collections::HashMap;

use super::diagram::Diagram;
use super::{Fault, Line, Tree, symmetry};

/// The most transitions, once bound variables and symmetries are spelled out.
const MAX_TRANSITIONS: usize = 1 << 20;

const MIDDLE: usize = 4;

pub(super) fn compile(head: Line<'_>, lines: &[Line<'_>]) -> Result<Tree, Fault> {
    let (header, body) =
        lines.split_at(lines.iter().take_while(|it| it.text.contains(':')).count());
    let setting = |key: &str| {
        let value = |line: &Line<'_>| {
            let (_, value) =
                line.text.split_once(':').filter(|it| it.0.trim().eq_ignore_ascii_case(key))?;
            Some((line.number, value.trim().to_owned()))
        };
        let (number, value) = header.iter().rev().find_map(value).ok_or_else(|| {
            head.fault(format!("the lines below this must set \"{key}:\", spelled so"))
        })?;
        Ok((Line { number, text: "" }, value))
    };
    let (line, states) = setting("n_states")?;
    let states = line.parse(&states, "a number of states", 2, 256)?;
    let (line, name) = setting("neighborhood")?;
    let ring = symmetry::ring(&name).ok_or_else(|| {
        line.fault(format!("the neighborhood must be {}", symmetry::NEIGHBORHOODS))
    })?;
    let (line, symmetry) = setting("symmetries")?;
    if !symmetry::names(ring.len()).contains(&&*symmetry) {
        return Err(line.fault(format!(
            "the symmetries must be one of {}",
            symmetry::names(ring.len()).join(", ")
        )));
    }

    let diagram = Diagram::new(states);
    let mut table = Reader {
        states,
        neighbors: ring.len(),
        symmetry,
        variables: HashMap::new(),
        diagram,
        transitions: 0,
    };
    for &line in body {
        match line.text.strip_prefix("var").filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(definition) => table.define(line, definition)?,
            None => table.add(line)?,
        }
    }
    let inputs = ring.iter().copied().chain([MIDDLE]).collect();
    table.diagram.finish(inputs).map_err(|cause| head.fault(cause))
}

struct Reader<'a> {
    states: usize,
    neighbors: usize,
    symmetry: String,
    variables: HashMap<&'a str, Vec<u8>>,
    diagram: Diagram,
    transitions: usize,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', '=', '{', '}']).filter(|word| !word.is_empty())
}

impl<'a> Reader<'a> {
    /// The states that a number or a variable stands for.
    fn values(&self, line: Line<'_>, word: &str) -> Result<Vec<u8>, Fault> {
        match self.variables.get(word) {
            Some(values) => Ok(values.clone()),
            None if word.starts_with(|symbol: char| symbol.is_ascii_digit()) => {
                Ok(vec![line.parse(word, "a state", 0, self.states - 1)? as u8])
            }
            None => Err(line.fault(format!("the variable {word:?} has not been defined"))),
        }
    }

    fn define(&mut self, line: Line<'_>, definition: &'a str) -> Result<(), Fault> {
        let (mut words, mut values) = (words(definition), Vec::new());
        let name = words.next();
        for word in words {
            for value in self.values(line, word)? {
                values.extend((!values.contains(&value)).then_some(value));
            }
        }
        let name = name
            .filter(|_| !values.is_empty())
            .ok_or_else(|| line.fault("a variable is written like var a={0,1}"))?;
        self.variables.insert(name, values);
        Ok(())
    }

    /// A transition's cell, its neighbors and its output.
    fn entries(&self, line: Line<'a>) -> Result<Vec<&'a str>, Fault> {
        if line.text.contains(['{', '}']) {
            return Err(line.fault("a set of states needs a name, from a line like var a={0,1}"));
        }
        let count = self.neighbors + 2;
        let is_packed = self.states <= 10
            && words(line.text).next().is_some_and(|first| {
                first.len() >= count && first.bytes().all(|byte| byte.is_ascii_digit())
            });
        let entries: Vec<_> = match is_packed {
            true => line.text.matches(|_| true).take(count).collect(),
            false => words(line.text).take(count).collect(),
        };
        if entries.len() < count {
            return Err(line.fault(format!(
                "a transition has {count} entries, but this has {}",
                entries.len()
            )));
        }
        Ok(entries)
    }

    fn add(&mut self, line: Line<'a>) -> Result<(), Fault> {
        let entries = self.entries(line)?;
        let values =
            entries.iter().map(|word| self.values(line, word)).collect::<Result<Vec<_>, _>>()?;
        // A variable that occurs twice has one value throughout. The first by name varies fastest.
        let is_bound = |at: &usize| {
            entries[..*at].iter().all(|it| *it != entries[*at])
                && entries[at + 1..].contains(&entries[*at])
        };
        let mut bound: Vec<_> = (0..entries.len()).filter(is_bound).collect();
        bound.sort_by_key(|&at| entries[at]);
        let output = self.neighbors + 1;
        if values[output].len() > 1 && !entries[..output].contains(&entries[output]) {
            return Err(
                line.fault(format!("the output {:?} is not among the inputs", entries[output]))
            );
        }

        let choices =
            bound.iter().fold(1, |choices: usize, &at| choices.saturating_mul(values[at].len()));
        self.count(line, choices)?;
        for mut choice in 0..choices {
            let mut chosen: Vec<_> = values.iter().map(Vec::as_slice).collect();
            for &at in &bound {
                let value = &values[at][choice % values[at].len()..][..1];
                choice /= values[at].len();
                (0..entries.len())
                    .filter(|&it| entries[it] == entries[at])
                    .for_each(|it| chosen[it] = value);
            }
            let sets: Vec<_> =
                chosen[..output].iter().map(|states| self.diagram.set_of(states)).collect();
            let images = symmetry::images(&self.symmetry, &sets[1..]);
            self.count(line, images.len() - 1)?;
            for mut inputs in images {
                inputs.push(sets[0]);
                self.diagram.add(&inputs, chosen[output][0]).map_err(|cause| line.fault(cause))?;
            }
        }
        Ok(())
    }

    fn count(&mut self, line: Line<'_>, more: usize) -> Result<(), Fault> {
        self.transitions = self.transitions.saturating_add(more);
        if self.transitions > MAX_TRANSITIONS {
            return Err(line.fault(format!(
                "spelled out, the table has over {MAX_TRANSITIONS} transitions, which is the limit"
            )));
        }
        Ok(())
    }
}
