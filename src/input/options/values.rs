//! How the values of the options for users' frames are read and written.

use crate::model::options::{Dashes, Form, Value, forms};
use crate::model::{Result, rounded};

/// The low and the high end of a colour scale. Either may be left open.
type Ends = (Option<f64>, Option<f64>);

pub const ANSI_FORM: Form<bool> =
    Form::new("Choice", "ANSI", read_ansi, write_ansi).one_of(&["keep", "ignore"]);
pub const RANGE_FORM: Form<Ends> =
    Form::new("Range", "LO:HI", read_range, write_range).dashes(Dashes::Always);
pub const CENTER_FORM: Form<f64> =
    Form::new("Number", "NUMBER", read_center, forms::displayed).dashes(Dashes::Always);
pub const COLUMNS_FORM: Form<String> = Form::new(
    "Columns",
    "X,Y[,VALUE[,STEP]]",
    read_columns,
    forms::displayed,
)
.dashes(Dashes::Always);

fn read_ansi(value: &Value) -> Result<bool> {
    match value.text()?.to_ascii_lowercase().as_str() {
        "keep" => Ok(true),
        "ignore" => Ok(false),
        _ => Err(value.is_not("keep or ignore")),
    }
}

fn write_ansi(keeps: &bool) -> Option<String> {
    Some(if *keeps { "keep" } else { "ignore" }.into())
}

fn read_center(value: &Value) -> Result<f64> {
    value.number()?.ok_or_else(|| value.is_not("a number"))
}

fn read_range(value: &Value) -> Result<Ends> {
    let malformed = || value.is_not("two numbers, as in -1:2.5, 0: or :1e6");
    let read_end = |end: &Value| match end {
        Value::Default => Ok(None),
        Value::Text(text) if text.trim().is_empty() => Ok(None),
        _ => end.number()?.map(Some).ok_or_else(malformed),
    };
    match value {
        Value::Text(text) => {
            let (low, high) = text.split_once(':').ok_or_else(malformed)?;
            Ok((read_end(&low.into())?, read_end(&high.into())?))
        }
        Value::List(ends) if ends.len() == 2 => Ok((read_end(&ends[0])?, read_end(&ends[1])?)),
        _ => Err(value.mismatch("(low, high)")),
    }
}

pub fn write_range((low, high): &Ends) -> Option<String> {
    let write_end = |end: &Option<f64>| end.map_or_else(String::new, |end| rounded(end, 17));
    Some(format!("{}:{}", write_end(low), write_end(high)))
}

/// Names or numbers, with commas between them. In a list, a column may be left at its default.
fn read_columns(value: &Value) -> Result<String> {
    let name = |column: &Value| match column {
        Value::Default => Ok(String::new()),
        _ => Ok(column.text()?.into_owned()),
    };
    match value {
        Value::Text(text) => Ok(text.clone()),
        Value::List(columns) if (2..=5).contains(&columns.len()) => {
            let names: Vec<String> = columns.iter().map(name).collect::<Result<_>>()?;
            Ok(names.join(","))
        }
        _ => Err(value.mismatch("two to four columns, or up to five with a z")),
    }
}
