//! Points and rectangles, in pixels from the top left.

use std::ops::{Add, Mul, Sub};

/// A count as a coordinate.
#[expect(clippy::cast_precision_loss, reason = "counts in a picture are far below 2^53")]
pub fn real(count: usize) -> f64 {
    count as f64
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        // Unlike `hypot`, `sqrt` rounds the same way on every platform.
        self.dot(self).sqrt()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The direction to `other`, one pixel long; zero if they coincide.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * (1.0 / (other - self).length().max(1e-9))
    }

    /// Turned a quarter clockwise, as seen on screen.
    pub fn turned(self) -> Self {
        point(-self.y, self.x)
    }

    /// The point that lies `share` of the way to `other`.
    pub fn between(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub const fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self { x, y, width, height }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(centre.x - width / 2.0, centre.y - height / 2.0, width, height)
    }
}
