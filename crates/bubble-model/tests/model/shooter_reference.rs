//! The shooter's rules, written plainly and slowly, with no code in common with the real ones.

use std::collections::BTreeSet;

use bubble_model::shooter::Shape;
use bubble_model::{Cell, Colour, Piece, Rows};

pub type Spot = (usize, usize);

#[derive(Clone, Debug)]
pub struct Reference {
    pub shape: Shape,
    pub indent: bool,
    pub ceiling: usize,
    /// Every row from the ceiling to the last.
    pub rows: Rows,
}

impl Reference {
    pub fn new(shape: Shape, indent: bool, mut rows: Rows) -> Self {
        let mut reference = Self { shape, indent, ceiling: 0, rows: Vec::new() };
        rows.extend((rows.len()..shape.max_rows).map(|row| reference.empty_row(row)));
        reference.rows = rows;
        reference
    }

    fn is_indented(&self, row: usize) -> bool {
        (row % 2 == 1) != self.indent
    }

    fn empty_row(&self, row: usize) -> Vec<Cell> {
        vec![Cell::EMPTY; self.shape.columns - usize::from(self.shape.short_rows && self.is_indented(row))]
    }

    pub fn centre(&self, (row, column): Spot) -> (f64, f64) {
        let x = column as f64 + 0.5 + if self.is_indented(row) { 0.5 } else { 0.0 };
        (x, 0.5 + (row + self.ceiling) as f64 * 3f64.sqrt() / 2.0)
    }

    fn spots(&self) -> impl Iterator<Item = Spot> {
        self.rows.iter().enumerate().flat_map(|(row, cells)| (0..cells.len()).map(move |column| (row, column)))
    }

    pub fn piece(&self, (row, column): Spot) -> Piece {
        self.rows[row][column].piece
    }

    pub fn bubbles(&self) -> impl Iterator<Item = Spot> {
        self.spots().filter(|&spot| self.piece(spot) != Piece::Empty)
    }

    fn distance(&self, spot: Spot, (x, y): (f64, f64)) -> f64 {
        let centre = self.centre(spot);
        (centre.0 - x).hypot(centre.1 - y)
    }

    pub fn touch(&self, a: Spot, b: Spot) -> bool {
        a.0.abs_diff(b.0) < 2 && a.1.abs_diff(b.1) < 2 && self.distance(a, self.centre(b)) < 1.01
    }

    /// The cell that a shot sticks in, and its bounces.
    pub fn landing(&self, degrees: f64) -> (Spot, u8) {
        let width = self.shape.columns as f64 + if self.shape.short_rows { 0.0 } else { 0.5 };
        let (mut x, mut y) = (width / 2.0, 0.5 + (self.shape.max_rows + 1) as f64 * 3f64.sqrt() / 2.0);
        let (mut dx, dy) = (degrees.to_radians().sin(), -degrees.to_radians().cos());
        let centres: Vec<_> = self.bubbles().map(|spot| self.centre(spot)).collect();
        let mut bounces = 0;
        loop {
            let to_wall = if dx == 0.0 { f64::INFINITY } else { (if dx > 0.0 { width - 0.5 } else { 0.5 } - x) / dx };
            let to_bubbles = centres.iter().map(|&(cx, cy)| {
                let (b, c) = ((x - cx) * dx + (y - cy) * dy, (x - cx).powi(2) + (y - cy).powi(2) - 0.64);
                -b - (b * b - c).sqrt()
            });
            let to_stop = to_bubbles.filter(|&time| time >= 0.0).fold((self.centre((0, 0)).1 - y) / dy, f64::min);
            let time = to_stop.min(to_wall);
            (x, y) = (x + dx * time, y + dy * time);
            if to_stop <= to_wall {
                break;
            }
            (dx, bounces) = (-dx, bounces + 1);
        }
        let near: Vec<Spot> = self.spots().filter(|&spot| (self.centre(spot).1 - y).abs() < 1.0).collect();
        let least = near.iter().map(|&spot| self.distance(spot, (x, y))).fold(f64::INFINITY, f64::min);
        (near.into_iter().find(|&spot| self.distance(spot, (x, y)) <= least + 1e-9).unwrap(), bounces)
    }

    fn flood(&self, from: Vec<Spot>, passes: impl Fn(Piece) -> bool) -> BTreeSet<Spot> {
        let mut unseen: Vec<Spot> = self.bubbles().filter(|&spot| passes(self.piece(spot))).collect();
        let (mut found, mut edge) = (BTreeSet::from_iter(from.clone()), from);
        while let Some(spot) = edge.pop() {
            edge.extend(unseen.extract_if(.., |other| self.touch(spot, *other)).filter(|&other| found.insert(other)));
        }
        found
    }

    fn matches(&self, spot: Spot) -> BTreeSet<Spot> {
        let is_like = |piece: Piece, colour| piece == Piece::Rainbow || piece == Piece::Colour(colour);
        let colours = Colour::ALL.into_iter().filter(|&colour| is_like(self.piece(spot), colour));
        let groups = colours.map(|colour| self.flood(vec![spot], |piece| is_like(piece, colour)));
        groups.filter(|group| group.len() >= 3).flatten().collect()
    }

    /// Sticks a piece and gives how many bubbles pop and how many drop.
    pub fn land(&mut self, shot: Spot, piece: Piece) -> (usize, usize) {
        self.rows[shot.0][shot.1] = Cell::of(piece);
        let (mut matched, mut blasted, mut fired) = (self.matches(shot), BTreeSet::new(), BTreeSet::new());
        while let Some(special) = self.bubbles().find(|&spot| {
            matches!(self.piece(spot), Piece::Bomb | Piece::Lightning)
                && !fired.contains(&spot)
                && (blasted.contains(&spot) || matched.iter().chain([&shot]).any(|&other| self.touch(spot, other)))
        }) {
            fired.insert(special);
            let is_alone = special == shot && self.bubbles().filter(|spot| spot.0 == shot.0).count() == 1;
            let reaches = |spot: Spot| match self.piece(special) {
                Piece::Bomb => self.distance(spot, self.centre(special)) < 2.01,
                _ => spot == special || spot.0 == special.0.saturating_sub(is_alone.into()),
            };
            for spot in self.bubbles().filter(|&spot| reaches(spot) && self.piece(spot) != Piece::Creature) {
                blasted.insert(spot);
                if self.piece(spot) == Piece::Rainbow {
                    matched.extend(self.matches(spot));
                }
            }
        }
        let before = self.bubbles().count();
        for &(row, column) in matched.union(&blasted) {
            let cell = &mut self.rows[row][column];
            cell.life -= 1;
            if cell.life == 0 || blasted.contains(&(row, column)) {
                *cell = Cell::EMPTY;
            }
        }
        (before - self.bubbles().count(), self.drop_loose())
    }

    pub fn drop_loose(&mut self) -> usize {
        let held = self.flood(self.bubbles().filter(|spot| spot.0 == 0).collect(), |_| true);
        let loose: Vec<Spot> = self.bubbles().filter(|spot| !held.contains(spot)).collect();
        loose.iter().for_each(|&(row, column)| self.rows[row][column] = Cell::EMPTY);
        loose.len()
    }

    pub fn add_row(&mut self, row: Vec<Cell>) {
        self.indent = !self.indent;
        assert_eq!(row.len(), self.empty_row(0).len());
        self.rows.pop();
        self.rows.insert(0, row);
    }

    pub fn lower_ceiling(&mut self) {
        self.rows.pop();
        self.ceiling += 1;
    }

    pub fn overflows(&self) -> bool {
        self.bubbles().any(|spot| spot.0 + self.ceiling + 1 >= self.shape.max_rows)
    }

    pub fn colours(&self) -> Vec<Piece> {
        self.bubbles().map(|spot| self.piece(spot)).filter(|piece| piece.is_coloured()).collect()
    }

    /// The rows down to the lowest bubble.
    pub fn shown(&self) -> &[Vec<Cell>] {
        &self.rows[..self.bubbles().last().map_or(0, |spot| spot.0 + 1)]
    }
}
