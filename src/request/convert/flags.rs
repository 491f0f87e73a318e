//! ImageMagick's options, as notes and errors mention them. Only the program has them.

pub const COALESCE: &str = "-coalesce and -layers";
pub const POINT_RESIZE: &str = "-filter point -resize";
pub const CLEAR_FIRST: &str = "-dispose background";
pub const FLATTEN: &str = "-background COLOR -alpha remove";
pub const MOST_COLORS: &str = "-colors";
pub const CROP: &str = "-crop";
pub const LEAST_DELAY: &str = "-delay 2";
