//! Tests of how rules are parsed and printed.

use super::*;

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn every_spelling_gives_the_same_rule() {
    for text in [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "23/3",
        "Life",
        " B3 / S32 ",
        "B3/S2..3",
        "B3/23",
        "2333",
        "23/3/2",
    ] {
        assert_eq!(rule(text), Rule::default(), "{text}");
    }
    for (one, other) in [
        ("B2/S", "/2"),
        ("B2", "Seeds"),
        ("4555", "B5/S45"),
        ("Life 5766", "B6/S5..7"),
    ] {
        assert_eq!(rule(one), rule(other), "{one}");
    }
    for text in ["B2/S345/4", "B2/S345/C4", "g4b2s345", "Star Wars"] {
        assert_eq!(rule(text), rule("345/2/4"), "{text}");
    }
    assert_eq!(rule("Brian's Brain").states, States::Generations(3));
    assert_eq!(
        rule("B5..7/S6,12"),
        Rule::counting(vec![5..=7], vec![6..=6, 12..=12])
    );
    assert_eq!(rule("B12,/S").birth, [12..=12]);
    assert_eq!(
        rule("B3/S23:p7").grid,
        Some(BoundedGrid {
            sides: [7, 7],
            seams: Seams::None
        })
    );
}

#[test]
fn a_dash_with_no_letters_leaves_nothing_out_as_in_golly() {
    for (text, meant) in [
        ("B3/S2-4", "B3/S24"),
        ("B3-/S1-35", "B3/S135"),
        ("2-4/3/3", "24/3/3"),
        ("B2-a/S2-4", "B2-a/S24"),
        ("B2a/S3-", "B2a/S3"),
    ] {
        assert_eq!(
            (rule(text).table(), rule(text).states),
            (rule(meant).table(), rule(meant).states),
            "{text}"
        );
        assert!(rule(text).check(2).is_ok(), "{text}");
    }
    assert!(
        rule("B6/S5-7")
            .check(3)
            .unwrap_err()
            .to_string()
            .contains("S2..4")
    );
    // Golly reads no rule that has a comma, so there a dash can only be a range.
    assert_eq!(rule("B6,/S5-7,12"), rule("B6/S5..7,12"));
}

#[test]
fn conways_history_has_two_names() {
    assert_eq!(rule("B3/S23History"), rule("lifehistory"));
    assert_eq!(rule("B3/S23History").states, States::History);
}

#[test]
fn tables_agree_with_counts() {
    for text in [
        LIFE_MAP,
        &format!("{LIFE_MAP}=="),
        &format!("{LIFE_MAP}/3"),
        "B3cekainyqjr/S2a2-a3",
    ] {
        assert_eq!(rule(text).table(), Rule::default().table(), "{text}");
    }
    let all = "B1ce2cekain3cekainyqjr4cekainyqjrtwz5cekainyqjr6cekain7ce8/S";
    assert_eq!(rule(all).table(), rule("B1..8/S").table());
    assert_eq!(
        rule("B4/SV")
            .table()
            .0
            .iter()
            .filter(|&&lives| lives)
            .count(),
        16
    );
}

#[test]
fn a_rule_reads_back_from_its_name() {
    for text in [
        "B36/S23:T30+7,20",
        "B2-a/S12:K8*,9",
        "345/2/4:C5,6",
        "12/2a/3:S9",
        "/2/3V:P0,4",
        "B2/S34H:T5,6-2",
        "WireWorld",
        "LifeHistory:K8,9*",
        "B36/S23History",
        "B2-a/S12History:T9,9",
        "B2/S34HHistory",
        "W22",
        LIFE_MAP,
    ] {
        assert_eq!(rule(text).to_string(), text);
    }
}

#[test]
fn other_rules_are_refused_by_name() {
    for (text, name) in [
        ("B03/S23", "B0"),
        ("W111", "B0"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("Langtons-Loops", "`Langtons-Loops` is a rule table"),
        ("Banks-I", "rule table"),
        ("345/2/4History", "two states"),
        ("CoddHistory", "rule table"),
        ("B2o/S2m34H", "non-totalistic hexagonal"),
        ("B3/S23:K40*+1,20", "shifted Klein"),
        ("B2/S/257", "from 2 to 256"),
        ("B5/S2V", "a cell has 4"),
        ("B2z/S", "no 2z"),
        ("MAPAAAA", "86"),
        ("B13,14/S13", "ambiguous"),
        ("B11/S2", "ambiguous"),
        ("B3/S99999999999,", "limit"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
    for text in [
        "", "3", "B3/B2", "S2/S3", "B3/S2x", "B7..5/S", "B3,,4/S", "é", "bé/s", "B3/S23:",
        "B3/S23:T", "B3/S-23", "B3/S2--4", "B3/S2a-4", "B2/S1-3H", "History",
    ] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}
