//! Serde support. Deserializing uses the checked constructors, so it cannot make a malformed grid.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::take;
use core::{fmt, iter};

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, SeqDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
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

/// Reads what is written: the `size`, and the `cells` in one list. From JSON, it also reads a list of rows.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for Grid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_struct("Grid", &["size", "cells"], FieldsOrRows(PhantomData))
        } else {
            Cells::deserialize(deserializer)?.into_grid()
        }
    }
}

impl<T> Cells<Vec<T>> {
    fn into_grid<E: Error>(self) -> Result<Grid<T>, E> {
        Grid::from_vec(self.size, self.cells).map_err(E::custom)
    }
}

struct FieldsOrRows<T>(PhantomData<T>);

/// The first item of a list. Compact formats write a struct as a list of its fields, and within a
/// tagged enum they pass for human-readable, so a list may also be a size and the cells.
#[derive(Deserialize)]
#[serde(untagged, expecting = "the first row is not a list of cells")]
enum First<T> {
    RowOrSize([usize; 2]),
    Size(Size),
    Row(Vec<T>),
}

/// Untagged, so that serde buffers the numbers. Only then can they become options or newtypes.
#[derive(Deserialize)]
#[serde(untagged, expecting = "the first row is not a list of cells")]
enum Row<T> {
    Cells(Vec<T>),
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for FieldsOrRows<T> {
    type Value = Grid<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows, or a grid's size and cells")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Grid<T>, A::Error> {
        Cells::deserialize(MapAccessDeserializer::new(fields))?.into_grid()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Grid<T>, A::Error> {
        let Some(first) = list.next_element()? else { return Ok(Grid::default()) };
        let mut rest = Vec::<Vec<T>>::deserialize(SeqAccessDeserializer::new(list))?;
        let first = match (first, &mut rest[..]) {
            (First::Size(size), [cells]) => return Cells { size, cells: take(cells) }.into_grid(),
            (First::Size(_), _) => {
                return Err(Error::custom("a size must be followed by one list"));
            }
            // As rows, these would be ragged.
            (First::RowOrSize([rows, cols]), [cells])
                if cells.len() != 2 && rows.checked_mul(cols) == Some(cells.len()) =>
            {
                return Cells { size: Size::new(rows, cols), cells: take(cells) }.into_grid();
            }
            (First::RowOrSize(pair), _) => {
                let Row::Cells(row) = Row::deserialize(SeqDeserializer::new(pair.into_iter()))?;
                row
            }
            (First::Row(row), _) => row,
        };
        Grid::from_rows(iter::once(first).chain(rest)).map_err(Error::custom)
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
