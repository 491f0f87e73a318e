//! Books from a seed, and saving any book.

use gridreel::{Filter, Fractal, Output};

use crate::common::sha256;
use crate::naive::{Book, spell};
use crate::pictures::drawn;

#[test]
fn a_seed_s_book_never_changes() {
    let books: String = ["0", "1", "7", "-3", "Zoë"]
        .map(|seed| Fractal::random(seed).rules())
        .concat();
    assert_eq!(
        sha256(books),
        "c6f2738643dcb3a0939aa15db416e9dadaaf9b0000d83837e1d564710fd4d8e9"
    );
    assert_eq!(Fractal::random(7).rules(), Fractal::random("007").rules());
}

#[test]
fn a_random_book_is_whole_symmetric_and_neither_blank_nor_noise() {
    for seed in 0..12 {
        let fractal = Fractal::random(seed);
        assert_eq!(fractal.rules().lines().count(), 108);
        let grid = Book::new(&fractal.rules())
            .steps(".#./..#/###", 81)
            .pop()
            .unwrap();
        assert_eq!(
            fractal.picture(9).unwrap().to_text().unwrap(),
            spell(&grid, "\n")
        );
        assert!(
            (0..81 * 81)
                .map(|at| (at % 81, at / 81))
                .all(|(x, y)| grid[y][x] == grid[x][80 - y]),
            "seed {seed}"
        );
        // Noise is an even grey from so far off.
        let far = drawn(
            &fractal.picture(12).unwrap(),
            Output::new().size(9, 9).filter(Filter::Area),
        );
        let greys = || far.pixels().map(|pixel| pixel[0]);
        assert!(
            greys().max().unwrap() - greys().min().unwrap() > 25,
            "seed {seed}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_saved_book_gives_the_same_pictures() {
    let sandbox = crate::common::Sandbox::new();
    for book in ["random --seed 5", "lace", "chair", "pascal", "thue-morse"] {
        sandbox.ok(&format!("fractal {book} --save-rules mine.txt"));
        assert_eq!(
            sandbox.ok("fractal mine.txt --save-rules -").stdout,
            sandbox.read("mine.txt")
        );
        assert_eq!(
            sandbox.ok("fractal mine.txt -n 3 -o -").stdout,
            sandbox.ok(&format!("fractal {book} -n 3 -o -")).stdout
        );
    }
    assert_eq!(sandbox.files(), ["mine.txt"]);
    sandbox.fails("fractal mine.txt --save-rules mine.txt", 1, &["mine.txt"]);
    sandbox.fails("fractal lace --seed 1", 2, &["--seed", "random"]);
}
