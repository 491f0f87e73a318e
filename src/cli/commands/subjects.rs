//! The four commands that draw: the options that matter most in each, and its examples.

use super::drawing::Drawing;
use crate::Request;
use crate::cli::watch::WATCH;
use crate::settings::{
    BACKGROUND, CAPTION, COLOR, COUNT, DELAY, DIMS, DOT_CELLS, DURATION, FOREGROUND, FPS, GLYPHS,
    GRID, LAST_STEP, LEGEND, OUTPUT, PALETTE, PAPER, PERIOD, PUZZLE, PUZZLES, REGION, RULE, SCALE,
    SEED, SHADE, SHAPE, SHOW, SIZE, SOLUTION, SPRITE, START, STYLE, THEME, TITLE, TRAILS, VIEW,
    ZOOM_LOOP,
};

pub const FRACTAL: Drawing = Drawing {
    new_request: Request::fractal,
    takes: |_| true,
    unsuited: &[],
    own_options: &[WATCH],
    main_options: &[
        OUTPUT, LAST_STEP, START, SIZE, REGION, DELAY, FOREGROUND, BACKGROUND, THEME, ZOOM_LOOP,
        COUNT, SHOW,
    ],
    examples: &[
        "gridreel fractal",
        "gridreel fractal carpet -n 5 -o carpet.gif -o 'carpet-%d.png'",
        "gridreel fractal rug --zoom-loop -o zoom.gif",
        "gridreel fractal random --seed 7 --save-rules mine.txt",
        "gridreel fractal -n 1000 --count",
        "gridreel fractal lace -n 150 --region 800x600+1e20+1e20 -o far.png",
    ],
    footnote: None,
};

pub const LIFE: Drawing = Drawing {
    new_request: Request::life,
    takes: |_| true,
    unsuited: &[],
    own_options: &[WATCH],
    main_options: &[
        OUTPUT, LAST_STEP, RULE, DIMS, VIEW, REGION, SCALE, DELAY, TRAILS, PERIOD, COUNT, SHOW,
    ],
    examples: &[
        "gridreel life gosper-gun -n 120 --trails -o gun.gif",
        "gridreel life --dims 4 --count",
        "gridreel life lwss --period -o ship.gif",
        "gridreel life gosper-gun -n 1e18 --count",
        "gridreel life --view voxels --delay 500ms -o cubes.gif",
        "gridreel life --dims 40 --caption -o density.png",
        "gridreel life acorn -n 5206 --region 300x300 -o acorn.png",
    ],
    footnote: None,
};

pub const MAZE: Drawing = Drawing {
    new_request: Request::maze,
    takes: |_| true,
    unsuited: &[GRID, GLYPHS, SPRITE, DOT_CELLS],
    own_options: &[WATCH],
    main_options: &[
        OUTPUT, SEED, REGION, PAPER, PUZZLE, SOLUTION, PUZZLES, SHAPE, STYLE, SHADE, TITLE, SHOW,
    ],
    examples: &[
        "gridreel maze --paper A3 --shade distance -o poster.pdf",
        "gridreel maze --region 30x20 --puzzle -o puzzle.png --solution answer.gif",
        "gridreel maze --seed minotaur --center 1e24,-5 --shade distance -o far.png",
        "gridreel maze --shape heart --style pipes --shade distance --paper A3 -o heart.pdf",
        "gridreel maze --puzzles 50 --difficulty 1..5 --answers 4 --paper A4 -o book.pdf",
        "gridreel maze --kind labyrinth --layout squares --square 2/0,0 -o -",
        "gridreel maze --route 0,0:1e12,0 --region 6e12x6e12 --size 800 -o map.png",
    ],
    footnote: None,
};

pub const FRAMES: Drawing = Drawing {
    new_request: Request::frames,
    takes: |_| true,
    unsuited: &[],
    own_options: &[WATCH],
    main_options: &[
        OUTPUT, LAST_STEP, SCALE, SIZE, FPS, DURATION, COLOR, PALETTE, LEGEND, CAPTION, THEME, SHOW,
    ],
    examples: &[
        "gridreel frames examples/frames/sand.txt --caption -o sand.gif",
        "gridreel frames examples/frames/sand.txt --color O=gold -o 'sand/%d.png'",
        "gridreel frames sand --fps 20 --scale 2 -o again.gif",
        "gridreel frames examples/frames/sandpile.txt --palette magma --legend -o pile.gif",
        "gridreel frames examples/frames/sand.txt --theme dark --cells round --grid -o styled.gif",
    ],
    footnote: Some("Or from a pipe: python sim.py | gridreel frames --watch -o sim.gif"),
};
