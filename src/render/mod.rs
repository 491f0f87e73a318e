//! From frames of cells to pages of pixels or shapes: sizes, layout, colours, lettering, the camera and time.

mod appearance;
mod art;
mod band;
mod camera;
mod caption;
mod color_table;
mod even_lines;
mod figure;
mod layout;
mod lettering;
mod page;
mod pages;
mod panel;
mod paper;
mod playback;
mod shapes;
mod shared_palette;
mod sheets;
mod strips;
mod theme;
mod timeline;

pub use appearance::{Appearance, Size};
pub use art::stamps::{Row, Stamped, Stamps};
pub use art::{CellShape, CellStyle, Layer, Sprite};
pub use band::Band;
pub use color_table::ColorTable;
pub use figure::{Figure, Step};
pub use layout::units_on_paper;
pub use lettering::{Font, Glyph, Lettering, SANS};
pub use page::Page;
pub use pages::{Pages, Purpose, frames_for_text};
pub use paper::{Length, MM_PER_INCH, Paper};
pub use shapes::{Fill, Part, Placement, Rectangle, Shapes};
pub use sheets::{Bounds, LABEL_PIXEL, Sheet, Sheets};
pub use theme::Theme;
pub use timeline::{Timeline, Timing};
