//! From frames of cells to pages of pixels or shapes: sizes, layout, colours, lettering, the camera and time.

mod band;
mod camera;
mod even_walls;
mod film;
mod layout;
mod lettering;
mod look;
mod page;
mod pages;
mod panel;
mod paper;
mod scheme;
mod shapes;
mod sheets;
mod stamp;
mod timeline;

pub use band::Band;
pub use layout::cells_on_paper;
pub use lettering::{FONT, Glyph, Lettering, ems, font_file};
pub use look::{Look, Size};
pub use page::Page;
pub use pages::{Pages, Purpose, frames_for_text};
pub use paper::{Length, MM_PER_INCH, Paper};
pub use scheme::Scheme;
pub use shapes::{Fill, Part, Placement, Shapes, Tile};
pub use sheets::{Bounds, LABEL_PIXEL, Sheet, Sheets};
pub use stamp::{Stamp, Step};
pub use timeline::{Timeline, Timing};
