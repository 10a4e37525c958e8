//! Serde support. Deserializing uses the checked constructors, so it cannot make a malformed grid.

use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{BitGrid, Grid, Size};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct Cells<C> {
    size: Size,
    cells: C,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "BitGrid")]
struct Words<W> {
    size: Size,
    words: W,
}

impl<T: Serialize> Serialize for Grid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Cells { size: self.size(), cells: self.as_slice() }.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Cells::<Vec<T>> { size, cells } = Cells::deserialize(deserializer)?;
        Self::from_vec(size, cells).map_err(D::Error::custom)
    }
}

impl Serialize for BitGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Words { size: self.size(), words: self.words() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BitGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Words { size, words } = Words::deserialize(deserializer)?;
        Self::from_words(size, words).map_err(D::Error::custom)
    }
}
