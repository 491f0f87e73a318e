//! Which of an `.npz` archive's arrays are frames: the one that is named, the only grid, or grids that are numbered.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use zip::ZipArchive;

use super::header::Header;
use crate::model::setting::ARRAY;
use crate::model::{Error, Job, Result, excerpt, grouped};

pub fn is_archive(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04")
}

/// Hands on each array's bytes and their number, with its name if it is one of several, until `each` has had enough.
/// `file` has the same bytes as `stream`, if they can be read in any order.
pub fn each_array(
    mut stream: impl Read,
    file: Option<File>,
    wanted: Option<&str>,
    job: &Job,
    mut each: impl FnMut(Option<&str>, &mut dyn BufRead, u64) -> Result<bool>,
) -> Result<()> {
    let copy = || tempfile::tempfile().and_then(|mut copy| io::copy(&mut stream, &mut copy).map(|_| copy));
    let damaged = |cause| Error::input(format!("this archive is cut off or corrupt ({cause}); save it again"));
    let mut archive = ZipArchive::new(BufReader::new(file.map_or_else(copy, Ok)?)).map_err(damaged)?;
    let (mut all, mut grids) = (Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let name = archive.name_for_index(index).transpose().map_err(damaged)?.unwrap_or_default();
        let Some(name) = name.strip_suffix(".npy").map(str::to_owned) else { continue };
        if Header::read(&mut archive.by_index(index).map_err(damaged)?).is_ok_and(|header| header.shape.len() > 1) {
            grids.push((name.clone(), index));
        }
        all.push((name, index));
    }
    let chosen = choose(&all, grids, wanted)?;
    if wanted.is_none() && chosen.len() < all.len() {
        let others = all.iter().filter(|array| chosen.binary_search_by_key(&order(array), order).is_err());
        job.note(format!("left out the archive's {}; {ARRAY} NAME chooses", listed(others)));
    }
    for (name, index) in &chosen {
        let entry = archive.by_index(*index).map_err(damaged)?;
        let (length, caption) = (entry.size(), Some(&name[..]).filter(|_| chosen.len() > 1));
        if !each(caption, &mut BufReader::new(entry), length).map_err(|error| error.at(excerpt(name)))? {
            break;
        }
    }
    Ok(())
}

/// A name, and its place in the archive.
type Member = (String, usize);

/// A name without its closing number, and bits that sort as that number does.
fn order((name, _): &Member) -> (&str, u64) {
    let number =
        name[name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.').len()..].trim_start_matches('.');
    number.parse().map_or((name, 0), |value: f64| (&name[..name.len() - number.len()], value.to_bits()))
}

fn choose(all: &[Member], grids: Vec<Member>, wanted: Option<&str>) -> Result<Vec<Member>> {
    let mut chosen: Vec<Member> = match wanted {
        _ if all.is_empty() => {
            return Err(Error::input("this archive holds no NumPy array; unpack it, and name its files"));
        }
        Some(wanted) if all.iter().any(|it| it.0 == wanted) => {
            all.iter().filter(|it| it.0 == wanted).cloned().collect()
        }
        Some(wanted) => {
            all.iter().filter(|it| order(it).0.trim_end_matches('_') == wanted.trim_end_matches('_')).cloned().collect()
        }
        None if grids.is_empty() => all.to_vec(),
        None => grids,
    };
    chosen.sort_by(|one, other| order(one).cmp(&order(other)));
    match chosen.first().zip(chosen.last()) {
        Some((first, last)) if order(first).0 == order(last).0 => Ok(chosen),
        _ => Err(Error::input(format!("this archive holds {}; give {ARRAY} with one of those", listed(all.iter())))),
    }
}

fn listed<'a>(mut members: impl Iterator<Item = &'a Member>) -> String {
    let names = members.by_ref().take(8).map(|(name, _)| excerpt(name)).collect::<Vec<_>>().join(", ");
    match members.count() {
        0 => names,
        more => format!("{names} and {} more", grouped(more)),
    }
}
