use gridreel::Region;
use gridreel::coords::{Key, SpatialIndex, System};

use crate::crop::PLACES;

#[test]
fn the_index_agrees_with_a_linear_scan() {
    for seed in 0..20 {
        let mut random = fastrand::Rng::with_seed(seed);
        let places = &PLACES[..=seed as usize % PLACES.len()];
        let any_region = |random: &mut fastrand::Rng| {
            let (x, y) = places[random.usize(..places.len())];
            let longest = 1 << [2, 4, 6, 8, 102][random.usize(..4 + seed as usize % 2)];
            let (x, y) = (x + random.i128(-100..100), y + random.i128(-100..100));
            Region::new(x, y, random.u128(1..longest), random.u128(1..longest)).unwrap()
        };
        let (mut index, mut shapes) = (SpatialIndex::new(), Vec::<(Key, Region, u32)>::new());
        let mut hits = 0;
        for step in 0..600 {
            // It fills, empties and fills again.
            if !shapes.is_empty()
                && random.u32(..10) < if (200..450).contains(&step) { 9 } else { 2 }
            {
                let (key, _, value) = shapes.swap_remove(random.usize(..shapes.len()));
                assert_eq!((index.remove(key), index.remove(key)), (Some(value), None));
            } else {
                let region = any_region(&mut random);
                let key = index.insert(region, step);
                assert_eq!(Some(key.square()), System::ALTERNATING.containing(region));
                shapes.push((key, region, step));
            }
            let query = any_region(&mut random);
            let mut found: Vec<_> = index
                .query(query)
                .map(|entry| (entry.key, entry.region, *entry.value))
                .collect();
            let mut expected: Vec<_> = shapes
                .iter()
                .copied()
                .filter(|shape| shape.1.intersection(query).is_some())
                .collect();
            found.sort_by_key(|shape| shape.0);
            expected.sort_by_key(|shape| shape.0);
            assert_eq!((&found, index.len()), (&expected, shapes.len()));
            hits += found.len();
        }
        assert!(hits > 100);
    }
}
