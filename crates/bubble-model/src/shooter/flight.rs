//! The exact path of a shot.

use super::aim::Aim;
use super::layout::{Layout, Point, Shape, row_centre};
use crate::cell::{Cell, Place};

/// A shot stops when its centre comes this close to a bubble's.
const REACH: f64 = 0.8;

/// A straight stretch between walls.
#[derive(Clone, Copy, Debug)]
struct Leg {
    start: Point,
    /// A unit vector.
    heading: Point,
    length: f64,
    /// The length of the legs before it.
    flown: f64,
}

impl Leg {
    fn at(&self, distance: f64) -> Point {
        Point { x: self.start.x + distance * self.heading.x, y: self.start.y + distance * self.heading.y }
    }

    /// How far along it a bubble is first touched.
    fn touch(&self, centre: Point) -> Option<f64> {
        let (across, down) = (centre.x - self.start.x, centre.y - self.start.y);
        let aside = across * self.heading.y - down * self.heading.x;
        if aside.abs() > REACH {
            return None;
        }
        let ahead = across * self.heading.x + down * self.heading.y;
        let distance = ahead - (REACH * REACH - aside * aside).sqrt();
        (0.0..=self.length).contains(&distance).then_some(distance)
    }
}

/// The path of a shot from the launcher to where it stops.
#[derive(Clone, Debug)]
pub struct Flight {
    legs: Vec<Leg>,
    length: f64,
}

impl Flight {
    /// The path to the first bubble of `rows`, or to the ceiling.
    pub fn new(layout: Layout, rows: &[Vec<Cell>], aim: Aim) -> Self {
        let flight = Self::unobstructed(layout.shape, aim);
        let length = Place::each(rows)
            .filter(|(_, cell)| !cell.is_empty())
            .filter_map(|(place, _)| flight.distance_to_bubble(layout.centre(place)))
            .fold(flight.distance_to_ceiling(layout.ceiling), f64::min);
        Self { length, ..flight }
    }

    /// The path through an empty field, to the original ceiling.
    pub(super) fn unobstructed(shape: Shape, aim: Aim) -> Self {
        let (sine, cosine) = libm::sincos(aim.degrees().to_radians());
        let (mut start, mut heading) = (shape.launcher(), Point { x: sine, y: -cosine });
        let length = (start.y - row_centre(0)) / cosine;
        let (mut legs, mut flown) = (Vec::new(), 0.0);
        while flown < length {
            let room = if heading.x > 0.0 { shape.width() - 0.5 - start.x } else { start.x - 0.5 };
            let leg = Leg { start, heading, length: (room / sine.abs()).min(length), flown };
            legs.push(leg);
            (start, heading.x, flown) = (leg.at(leg.length), -heading.x, flown + leg.length);
        }
        Self { legs, length }
    }

    pub(super) fn distance_to_bubble(&self, centre: Point) -> Option<f64> {
        self.legs.iter().find_map(|leg| Some(leg.flown + leg.touch(centre)?))
    }

    pub(super) fn distance_to_ceiling(&self, ceiling: usize) -> f64 {
        let first = self.legs[0];
        (row_centre(ceiling) - first.start.y) / first.heading.y
    }

    pub fn length(&self) -> f64 {
        self.length
    }

    /// Where the shot is after flying `distance`.
    pub fn at(&self, distance: f64) -> Point {
        let leg = self.legs[self.bounces_within(distance)];
        leg.at(distance - leg.flown)
    }

    /// How far the shot has flown at each bounce.
    pub fn bounces(&self) -> impl Iterator<Item = f64> {
        self.legs[1..=self.bounces_within(self.length)].iter().map(|leg| leg.flown)
    }

    pub(super) fn bounces_within(&self, distance: f64) -> usize {
        self.legs[1..].partition_point(|leg| leg.flown < distance)
    }
}
