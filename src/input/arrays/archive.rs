//! Which of an `.npz` archive's arrays are frames: the one that is named, the only grid, or grids
//! that are numbered.

use std::collections::HashSet;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use zip::ZipArchive;

use super::header::Header;
use crate::input::notation::Notation;
use crate::input::spool::{Cursor, Spool};
use crate::model::{Error, Job, ReadSeek, Result, excerpt, grouped, words};
use crate::settings::ARRAY;

pub fn is_archive(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
}

/// Hands on each array's bytes and their number, with its name if it is one of several, until
/// `each` has had enough. `file` has the same bytes as `stream`, if they can be read in any order.
pub fn each_array(
    stream: impl BufRead,
    file: Option<Box<dyn ReadSeek>>,
    wanted: Option<&str>,
    job: &Job,
    mut each: impl FnMut(Option<&str>, &mut dyn BufRead, u64) -> Result<bool>,
) -> Result<()> {
    let file = match file {
        Some(file) => file,
        None => spooled(stream, job)?,
    };
    let damaged = |cause| {
        Error::input(format!("this archive is cut off or corrupt ({cause})"))
            .remedy("save it again")
    };
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
    let mut all = Vec::new();
    let mut grids = Vec::new();
    for index in 0..archive.len() {
        let name = archive
            .name_for_index(index)
            .transpose()
            .map_err(damaged)?
            .unwrap_or_default();
        let Some(name) = name.strip_suffix(".npy").map(str::to_owned) else {
            continue;
        };
        if Header::read(&mut archive.by_index(index).map_err(damaged)?)
            .is_ok_and(|header| header.shape.len() > 1)
        {
            grids.push((name.clone(), index));
        }
        all.push((name, index));
    }
    let chosen = choose(&all, grids, wanted)?;
    if wanted.is_none() && chosen.len() < all.len() {
        let chosen: HashSet<&Member> = chosen.iter().collect();
        let others = all.iter().filter(|array| !chosen.contains(array));
        job.note(
            words!("left out the archive's {}", listed(others))
                .remedy(words!("{} NAME chooses", ARRAY)),
        );
    }
    for (name, index) in &chosen {
        let entry = archive.by_index(*index).map_err(damaged)?;
        let length = entry.size();
        let caption = Some(&name[..]).filter(|_| chosen.len() > 1);
        if !each(caption, &mut BufReader::new(entry), length)
            .map_err(|error| error.at(excerpt(name)))?
        {
            break;
        }
    }
    Ok(())
}

/// A copy of all of `stream`. An archive's index is at its end, so it cannot be read as it comes.
fn spooled(mut stream: impl BufRead, job: &Job) -> Result<Box<dyn ReadSeek>> {
    let mut copy = Spool::new(job);
    loop {
        job.check()?;
        let bytes = match stream.fill_buf() {
            Ok([]) => return Ok(Box::new(Cursor::at(copy, 0))),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            bytes => bytes?,
        };
        copy.append(bytes)?;
        let count = bytes.len();
        stream.consume(count);
    }
}

/// A name, and its place in the archive.
type Member = (String, usize);

/// A name without its closing number, which may have a sign, a fraction and an exponent, or the
/// mark before that.
fn series_of(name: &str) -> &str {
    let starts_number =
        |&at: &usize| name.as_bytes()[at].is_ascii_digit() && name[at..].parse::<f64>().is_ok();
    let number_start = (0..name.len()).find(starts_number).unwrap_or(name.len());
    name[..number_start].trim_end_matches(['_', '-', '+', '=', '.'])
}

/// Puts the members in the order of their numbers, as files are.
fn sort(members: &mut [Member]) {
    let names: Vec<PathBuf> = members.iter().map(|(name, _)| name.into()).collect();
    let notation = Notation::of(&names);
    members.sort_by(|(one, _), (other, _)| {
        notation
            .parts(one.as_ref())
            .cmp(notation.parts(other.as_ref()))
    });
}

fn choose(all: &[Member], grids: Vec<Member>, wanted: Option<&str>) -> Result<Vec<Member>> {
    let mut chosen: Vec<Member> = match wanted {
        _ if all.is_empty() => {
            return Err(Error::input("this archive holds no NumPy array")
                .remedy("unpack it, and name its files"));
        }
        Some(wanted) if all.iter().any(|it| it.0 == wanted) => {
            all.iter().filter(|it| it.0 == wanted).cloned().collect()
        }
        Some(wanted) => all
            .iter()
            .filter(|it| series_of(&it.0) == wanted.trim_end_matches(['_', '-', '=', '.']))
            .cloned()
            .collect(),
        None if grids.is_empty() => all.to_vec(),
        None => grids,
    };
    let series: HashSet<&str> = chosen.iter().map(|(name, _)| series_of(name)).collect();
    if series.len() != 1 {
        return Err(
            Error::input(format!("this archive holds {}", listed(all.iter())))
                .remedy(words!("give {} with one of those", ARRAY)),
        );
    }
    sort(&mut chosen);
    Ok(chosen)
}

fn listed<'a>(mut members: impl Iterator<Item = &'a Member>) -> String {
    let names = members
        .by_ref()
        .take(8)
        .map(|(name, _)| excerpt(name))
        .collect::<Vec<_>>()
        .join(", ");
    match members.count() {
        0 => names,
        more => format!("{names} and {} more", grouped(more)),
    }
}
