//! A `Life` goes on from its last step. No order of calls, and no change of settings, may show it.

use std::sync::{Arc, Mutex};

use gridreel::{ErrorKind, Job, Life, Plane, Region, Request};

use crate::naive;

fn as_text(plane: &Plane) -> String {
    let row = |row: &[u8]| {
        let cells = row.iter().map(|&cell| if cell == 0 { '.' } else { '#' });
        cells.chain(['\n']).collect::<String>()
    };
    plane.cells.chunks(plane.width).map(row).collect()
}

#[test]
fn steps_in_any_order_are_the_naive_ones() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (dims, side, last) in [(2, 20, 40), (3, 5, 5), (4, 3, 3)] {
        let rows = naive::soup(dims.into(), side);
        let steps = naive::run(naive::from_rows(&rows), dims, last);
        let life = rows.parse::<Life>().unwrap().dims(dims as usize);
        let life = life.slice(&[1, 0][..dims as usize - 2]);
        let plane = if dims == 2 { [0, 0] } else { [1, 0] };
        let shuffled: Vec<usize> = (0..40).map(|_| rng.usize(..=last)).collect();
        for step in (0..=last).chain(shuffled) {
            let region = Region::new(rng.i128(-9..9), rng.i128(-9..9), 29, 18).unwrap();
            let expected = naive::plane(&steps[step], region, plane);
            let cells = life.cells(step as u64, Some(region)).unwrap();
            assert_eq!(as_text(&cells), expected, "{dims} dimensions, step {step}");
            let count = life.count(step as u64).unwrap().to_u64();
            assert_eq!(count, Some(steps[step].len() as u64));
        }
    }
}

#[test]
fn a_clone_with_other_settings_starts_afresh() {
    let rows = naive::soup(7, 6);
    let changes: [fn(Life) -> Life; 7] = [
        |life| life.dims(2),
        |life| life.dims(2).rule("B36/S125").unwrap(),
        |life| life.dims(2).rule("B36/S125:K8*,8").unwrap(),
        |life| life.dims(2).rule("345/2/4").unwrap(),
        |life| life.dims(2).trails(true),
        |life| life.dims(3),
        |life| life.dims(7),
    ];
    let shared: Life = rows.parse().unwrap();
    for first in changes {
        for second in changes {
            first(shared.clone()).count(2).unwrap();
            let fresh = second(rows.parse().unwrap());
            let again = second(shared.clone());
            assert_eq!(again.count(3).unwrap(), fresh.count(3).unwrap());
        }
    }
}

#[test]
fn a_later_step_runs_only_the_steps_between() {
    let reported = Arc::new(Mutex::new(Vec::new()));
    let list = Arc::clone(&reported);
    let job = Job::new().on_progress(move |progress| {
        if progress.stage == "running" {
            list.lock().unwrap().push(progress.done);
        }
    });
    let life = Life::builtin("acorn").unwrap().job(job);
    life.count(50).unwrap();
    reported.lock().unwrap().clear();
    life.cells(52, None).unwrap();
    life.picture(53).unwrap();
    let reported = reported.lock().unwrap();
    assert!(reported.contains(&51) && reported.contains(&53));
    assert!(
        reported.iter().all(|&step| step == 0 || step > 50),
        "{reported:?}"
    );
}

#[test]
fn a_kept_step_does_not_escape_a_limit_or_a_cancelled_job() {
    let life = Life::builtin("acorn").unwrap();
    let count = life.count(900).unwrap();
    let cancelled = Job::new();
    cancelled.cancel();
    for (job, kind) in [
        (cancelled, ErrorKind::Cancelled),
        (Job::new().max_memory(2000), ErrorKind::Limit),
    ] {
        assert_eq!(life.clone().job(job).count(900).unwrap_err().kind(), kind);
        assert_eq!(life.count(900).unwrap(), count);
    }
}

#[test]
fn a_request_gives_its_life() {
    let request = Request::life().set("pattern", "acorn").unwrap();
    let request = request.set("rule", "345/2/4").unwrap();
    let cells = request.to_life().unwrap().cells(9, None).unwrap();
    let last = request.set("steps", 9).unwrap().set("from", 9).unwrap();
    assert_eq!(cells, last.plane().unwrap());
    assert!(cells.cells.contains(&3));
    assert!(Request::maze().to_life().is_err());
}
