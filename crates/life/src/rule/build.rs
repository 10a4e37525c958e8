//! Rules from counts and from functions, and back.

use std::array;

use super::{CENTER, NW, Neighbors, Notation, Rule, RuleError, RuleErrorKind};

impl Rule {
    /// The rule in which a dead cell comes alive with any of `births` live neighbors, out of eight,
    /// and a live one stays so with any of `survivals`.
    ///
    /// ```
    /// # use torula_life::Rule;
    /// let highlife = Rule::from_counts([3, 6], 2..=3)?;
    /// assert_eq!(highlife.to_string(), "B36/S23");
    /// assert_eq!(highlife.births(), Some(vec![3, 6]));
    /// assert_eq!(highlife.survivals(), Some(vec![2, 3]));
    /// # Ok::<(), torula_life::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a count is over 8.
    #[doc(alias = "totalistic", alias = "new")]
    pub fn from_counts(
        births: impl IntoIterator<Item = usize>,
        survivals: impl IntoIterator<Item = usize>,
    ) -> Result<Self, RuleError> {
        let (births, survivals) = (count_set(births)?, count_set(survivals)?);
        Ok(Self::tabulate(Neighbors::Moore, Notation::Counts, |cells| {
            let counts = if cells & CENTER == 0 { births } else { survivals };
            counts[(cells & !CENTER).count_ones() as usize]
        }))
    }

    /// The rule whose [`next_state`](Self::next_state) is `next`. That is called once for each of
    /// the 512 neighborhoods.
    ///
    /// It prints as births and survivals if those can say it, and otherwise as a `MAP`.
    ///
    /// ```
    /// # use torula_life::Rule;
    /// let majority = Rule::from_fn(|rows| rows.as_flattened().iter().filter(|&&it| it).count() >= 5);
    /// assert_eq!(majority.to_string(), "B5678/S45678");
    ///
    /// let falling = Rule::from_fn(|[[_, above, _], _, _]| above);
    /// assert!(falling.to_string().starts_with("MAP"));
    /// ```
    pub fn from_fn(mut next: impl FnMut([[bool; 3]; 3]) -> bool) -> Self {
        let map = Self::tabulate(Neighbors::Moore, Notation::Map, |cells| {
            next(array::from_fn(|row| array::from_fn(|col| cells & NW >> (3 * row + col) != 0)))
        });
        // Hensel's letters can spell a von Neumann rule too, but at length.
        let kinds = match map.births() {
            Some(_) => [Neighbors::Moore; 3],
            None => [Neighbors::VonNeumann, Neighbors::Hexagonal, Neighbors::Moore],
        };
        let mut spelled = kinds.into_iter().map(|neighbors| Self {
            neighbors,
            notation: Notation::Counts,
            ..map.clone()
        });
        spelled.find(|rule| rule.to_string().parse().as_ref() == Ok(&map)).unwrap_or(map)
    }

    /// The counts of live neighbors at which a cell is born, if [`from_counts`](Self::from_counts)
    /// can make this rule.
    pub fn births(&self) -> Option<Vec<usize>> {
        self.counts(0)
    }

    /// The counts of live neighbors at which a cell survives, if [`from_counts`](Self::from_counts)
    /// can make this rule.
    pub fn survivals(&self) -> Option<Vec<usize>> {
        self.counts(CENTER)
    }

    fn counts(&self, center: usize) -> Option<Vec<usize>> {
        // One neighborhood for each count: the lowest bits, but for the center's.
        let example = |count: u32| ((1 << count) - 1) & 0xf | (((1 << count) - 1) & 0xf0) << 1;
        let is_totalistic = self.family.is_none()
            && (0..512usize).all(|cells| {
                self.look_up(cells)
                    == self.look_up(example((cells & !CENTER).count_ones()) | cells & CENTER)
            });
        let counts = (0..=8).filter(|&count| self.look_up(example(count) | center));
        is_totalistic.then(|| counts.map(|count| count as usize).collect())
    }
}

fn count_set(counts: impl IntoIterator<Item = usize>) -> Result<[bool; 9], RuleError> {
    let mut set = [false; 9];
    for count in counts {
        let too_many = RuleErrorKind::TooManyNeighbors {
            count: count.try_into().unwrap_or(u32::MAX),
            most: 8,
        };
        *set.get_mut(count).ok_or(too_many.at(0))? = true;
    }
    Ok(set)
}
