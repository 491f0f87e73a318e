//! The three ways in which a struct holds an option: as a plain value, an `Option` or a `Vec`.

/// A field that holds values of the type `T`.
pub trait Field<T>: Sized {
    /// Whether it keeps every value of an option that is given several times.
    const KEEPS_ALL: bool = false;
    /// Whether it holds the default when the option is not given, and so cannot tell the two apart.
    const HOLDS_DEFAULT: bool = false;

    /// The field while its option is not given.
    fn unset(default: Option<T>) -> Self;

    fn add(&mut self, value: T);

    fn values(&self) -> &[T];
}

impl<T: Default> Field<T> for T {
    const HOLDS_DEFAULT: bool = true;

    fn unset(default: Option<T>) -> Self {
        default.unwrap_or_default()
    }

    fn add(&mut self, value: T) {
        *self = value;
    }

    fn values(&self) -> &[T] {
        std::slice::from_ref(self)
    }
}

/// `None` leaves the choice to the code that reads the field.
impl<T> Field<T> for Option<T> {
    fn unset(_default: Option<T>) -> Self {
        None
    }

    fn add(&mut self, value: T) {
        *self = Some(value);
    }

    fn values(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T> Field<T> for Vec<T> {
    const KEEPS_ALL: bool = true;

    fn unset(_default: Option<T>) -> Self {
        Vec::new()
    }

    fn add(&mut self, value: T) {
        self.push(value);
    }

    fn values(&self) -> &[T] {
        self
    }
}
