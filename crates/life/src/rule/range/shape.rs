//! The neighborhoods of Larger than Life.

/// What follows `N` in a rule.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// One of [`LETTERS`].
    Named(char),
    /// `@` and a bitmap, or `W` and weights.
    Listed {
        spelling: String,
        /// For the whole square, in reading order.
        weights: Vec<i8>,
        state_weights: Option<Vec<u8>>,
    },
}

pub(super) const LETTERS: &str = "MNC2+X*#BDHA3LG";

impl Shape {
    /// Reads the text after `N`, which is in upper case.
    pub(super) fn parse(text: &str, range: isize, states: usize) -> Result<Self, String> {
        let cells = (2 * range as usize + 1).pow(2);
        let mut symbols = text.chars();
        let (kind, rest) = (symbols.next().unwrap_or(' '), symbols.as_str());
        // `H` only tells Golly how to draw.
        let digits = rest.strip_suffix(['H', 'L']).unwrap_or(rest);
        let (weights, state_weights) = match kind {
            _ if rest.is_empty() && LETTERS.contains(kind) => return Ok(Self::Named(kind)),
            '@' => (bitmap(digits, cells)?, None),
            'W' => match digits.split_once(',') {
                Some((digits, of_states)) => {
                    (weights(digits, cells)?, Some(hex(of_states, &[states], "states")?))
                }
                None => (weights(digits, cells)?, None),
            },
            _ => {
                return Err(format!(
                    "a neighborhood is N and one of {LETTERS}, or N@ or NW and a list"
                ));
            }
        };
        Ok(Self::Listed { spelling: text.to_owned(), weights, state_weights })
    }

    pub(super) fn max_range(&self) -> isize {
        match self {
            Self::Named('G') => 50,
            Self::Named('L') => 250,
            _ => 500,
        }
    }

    pub(crate) fn is_triangular(&self) -> bool {
        match self {
            Self::Named(letter) => *letter == 'L',
            Self::Listed { spelling, .. } => spelling.ends_with('L'),
        }
    }

    /// Whether it lists the middle cell's weight, which the `M` field then leaves alone.
    pub(super) fn is_weighted(&self) -> bool {
        matches!(self, Self::Listed { spelling, .. } if spelling.starts_with('W'))
    }

    /// What the cell `y` down and `x` right counts for, at range `r`. It must be within the reach.
    pub(super) fn weight(&self, r: isize, y: isize, x: isize) -> i64 {
        let letter = match self {
            Self::Listed { weights, .. } => {
                return weights[((y + r) * (2 * r + 1) + x + r) as usize].into();
            }
            Self::Named('G') => return ((r + 1 - x.abs()) * (r + 1 - y.abs())) as i64,
            Self::Named(letter) => letter,
        };
        let (is_cross, is_saltire) = (x == 0 || y == 0, x.abs() == y.abs());
        let is_neighbor = match letter {
            'N' => x.abs() + y.abs() <= r,
            'C' => x * x + y * y <= r * r + r,
            '2' => x * x + y * y <= r * r,
            '+' => is_cross,
            'X' => is_saltire,
            '*' => is_cross || is_saltire,
            '#' => x.abs() == 1 || y.abs() == 1,
            'B' => (x + y) % 2 != 0,
            'D' => (x + y) % 2 == 0,
            'H' => (x - y).abs() <= r,
            'A' => is_cross || x == y,
            '3' => is_cross && x + y < 0 || x == y && x > 0,
            'L' => x.abs() <= if y >= 0 { 2 * r - y } else { 2 * r + 1 + y },
            _ => true,
        };
        (is_neighbor && (x, y) != (0, 0)).into()
    }
}

/// The values of hex digits, of which there must be one of these `lengths`.
fn hex(digits: &str, lengths: &[usize], what: &str) -> Result<Vec<u8>, String> {
    let value = |digit: char| {
        digit.to_digit(16).map(|it| it as u8).ok_or(format!("{digit:?} is not a hex digit"))
    };
    let values = digits.chars().map(value).collect::<Result<Vec<_>, _>>()?;
    if !lengths.contains(&values.len()) {
        return Err(format!(
            "the {what} need {} hex digits, but have {}",
            lengths[0],
            values.len()
        ));
    }
    Ok(values)
}

/// A bit for each cell but the middle one, the highest first.
fn bitmap(digits: &str, cells: usize) -> Result<Vec<i8>, String> {
    let bits = |digit: u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
    let mut weights: Vec<_> =
        hex(digits, &[cells / 4], "neighbors")?.into_iter().flat_map(bits).collect();
    weights.insert(cells / 2, 0);
    Ok(weights)
}

/// One digit or two for each cell. The top bit is a sign.
fn weights(digits: &str, cells: usize) -> Result<Vec<i8>, String> {
    let values = hex(digits, &[cells, 2 * cells], "weights")?;
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit) as i8;
        if digits[0] & 8 == 0 { size } else { -size }
    };
    Ok(values.chunks(values.len() / cells).map(weight).collect())
}
