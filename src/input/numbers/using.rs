//! Parses the option that picks a table's columns, such as `x,y,value,step`, and finds those
//! columns by name or by number.

use crate::model::{Error, Result, excerpt, words};
use crate::settings::USING;

/// Columns as the user gave them: each a name, or a number from 1.
#[derive(Debug, Clone)]
pub struct Using {
    x: String,
    y: String,
    z: Option<String>,
    value: Option<String>,
    step: Option<String>,
}

/// Columns by their positions, from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    pub x: usize,
    pub y: usize,
    pub z: Option<usize>,
    pub value: Option<usize>,
    pub step: Option<usize>,
}

impl Using {
    /// If the places are in a volume, then `has_z`, and that column follows the y.
    pub fn parse(text: &str, has_z: bool) -> Result<Self> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let part = |at: usize| {
            parts
                .get(at)
                .filter(|part| !part.is_empty())
                .map(|&part| part.to_owned())
        };
        let (axes, forms) = match has_z {
            true => (
                3,
                "three to five columns for a volume, as in x,y,z or x,y,z,value,step or x,y,z,,step",
            ),
            false => (
                2,
                "two to four columns, as in x,y or x,y,value,step or x,y,,step",
            ),
        };
        let z = part(2).filter(|_| has_z);
        let is_well_formed = z.is_some() == has_z && parts.len() <= axes + 2;
        let (Some(x), Some(y), true) = (part(0), part(1), is_well_formed) else {
            return Err(Error::parameter(words!(
                "{} takes {forms}, and not {}",
                USING,
                excerpt(text)
            )));
        };
        if parts.iter().any(|part| part.parse() == Ok(0_usize)) {
            return Err(Error::parameter(words!(
                "{} counts columns from 1, so there is no column 0",
                USING
            )));
        }
        Ok(Self {
            x,
            y,
            z,
            value: part(axes),
            step: part(axes + 1),
        })
    }

    /// The columns that are named `x`, `y`, and `z` if the places have one.
    pub fn of(has_z: bool, value: Option<&str>, step: Option<&str>) -> Self {
        Self {
            x: "x".into(),
            y: "y".into(),
            z: has_z.then(|| "z".into()),
            value: value.map(Into::into),
            step: step.map(Into::into),
        }
    }

    fn all(&self) -> impl Iterator<Item = &str> {
        [
            Some(&self.x),
            Some(&self.y),
            self.z.as_ref(),
            self.value.as_ref(),
            self.step.as_ref(),
        ]
        .into_iter()
        .flatten()
        .map(String::as_str)
    }

    /// The columns that are given by name.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all().filter(|column| column.parse::<usize>().is_err())
    }

    /// Finds the columns among `count`, which have these `names` if there is a header.
    pub fn columns(&self, names: &[&str], count: usize) -> Result<Columns> {
        let find = |column: &str| match column.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
            Ok(number) => Err(Error::input(words!(
                "{} asks for column {number}, and there are only {count}",
                USING
            ))),
            Err(_) => position(names, column).ok_or_else(|| unknown(column, names)),
        };
        Ok(Columns {
            x: find(&self.x)?,
            y: find(&self.y)?,
            z: self.z.as_deref().map(find).transpose()?,
            value: self.value.as_deref().map(find).transpose()?,
            step: self.step.as_deref().map(find).transpose()?,
        })
    }
}

/// Where `name` is among `names`, in its own case or else in any.
pub fn position(names: &[&str], name: &str) -> Option<usize> {
    let exactly = names.iter().position(|&known| known == name);
    exactly.or_else(|| {
        names
            .iter()
            .position(|known| known.eq_ignore_ascii_case(name))
    })
}

fn unknown(column: &str, names: &[&str]) -> Error {
    let remedy = match names {
        [] => "no header names the columns, so give their numbers, as in 1,2,3".to_owned(),
        _ => format!("the header has {}", listed(names)),
    };
    Error::input(words!(
        "{} names {}, and there is no such column",
        USING,
        excerpt(column)
    ))
    .remedy(remedy)
}

/// The first few of `names`, for a message.
pub fn listed(names: &[&str]) -> String {
    const MOST: usize = 12;
    let shown: Vec<String> = names.iter().take(MOST).map(|name| excerpt(name)).collect();
    shown.join(", ") + if names.len() > MOST { " and more" } else { "" }
}

impl Columns {
    /// Those of a place, in the order of its numbers.
    pub fn of_place(self) -> impl Iterator<Item = usize> + Clone {
        [self.x, self.y].into_iter().chain(self.z).chain(self.value)
    }

    pub fn all(self) -> impl Iterator<Item = usize> + Clone {
        self.of_place().chain(self.step)
    }

    /// The same columns, with `count` more before them.
    pub fn shifted(self, count: usize) -> Self {
        let shift = |column: usize| column + count;
        Self {
            x: shift(self.x),
            y: shift(self.y),
            z: self.z.map(shift),
            value: self.value.map(shift),
            step: self.step.map(shift),
        }
    }
}
