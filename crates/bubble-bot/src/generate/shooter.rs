//! Drawing a shooter board: a mirrored canopy of colour patches, with things hanging from it.

use bubble_model::level::picture_text;
use bubble_model::shooter::{Field, Layout, Point, ROW_HEIGHT, Shape, WIDEST};
use bubble_model::{Cell, Colour, Dice, Palette, Piece, Place, Rows};

use super::recipe::Recipe;

/// About how many bubbles make a patch of one colour.
const PATCH: usize = 2;

/// The `[board]` and `[rules]` of a level.
pub(super) fn draw(recipe: Recipe, dice: &mut Dice) -> String {
    // Only the layout with short rows is the same in a mirror.
    let shape = Shape { columns: recipe.columns, max_rows: (recipe.rows + 4).clamp(11, 20), short_rows: true };
    let mut sketch = Sketch::new(shape.layout(false), recipe.rows);
    let canopy = sketch.canopy(dice);
    sketch.hang_pendants(canopy, dice);
    sketch.colour(Palette::first(recipe.colours), dice);
    let rows = picture_text(&sketch.finish(), Some(false));
    format!(
        "\n[board]\nshort_rows = true\nmax_rows = {}\nrows = '''\n{rows}'''\n\n[rules]\npressure = \"none\"\n",
        shape.max_rows
    )
}

/// A board on which whatever is drawn is mirrored. Points are folded onto its right half, with x
/// measured from the middle.
struct Sketch {
    layout: Layout,
    rows: Rows,
}

impl Sketch {
    fn new(layout: Layout, rows: usize) -> Self {
        Self { layout, rows: (0..rows).map(|row| vec![Cell::EMPTY; layout.row_length(row)]).collect() }
    }

    fn half_width(&self) -> f64 {
        self.layout.shape.width() / 2.0
    }

    fn folded(&self, place: Place) -> Point {
        let centre = self.layout.centre(place);
        Point { x: (centre.x - self.half_width()).abs(), ..centre }
    }

    /// Paints each cell for which `paint` gives a piece.
    fn paint(&mut self, paint: impl Fn(Point, Piece) -> Option<Piece>) {
        for (place, cell) in Place::each(&self.rows.clone()) {
            self.rows[place.row][place.column] = paint(self.folded(place), cell.piece).map_or(cell, Cell::of);
        }
    }

    /// Fills the top of the board down to a wavy edge, and gives the y of that edge's highest point.
    fn canopy(&mut self, dice: &mut Dice) -> f64 {
        let (height, half) = (self.rows.len() as f64 * ROW_HEIGHT, self.half_width());
        let (least, swing) =
            (height * (0.35 + 0.15 * f64::from(dice.fraction())), height * (0.15 + 0.3 * f64::from(dice.fraction())));
        let (waves, phase) = (f64::from(1 + dice.below(2)), f64::from(dice.below(2)));
        let edge = |x: f64| least.max(0.6) + swing * ((x / half * waves + phase) % 2.0 - 1.0).abs();
        self.paint(|point, _| (point.y <= edge(point.x)).then_some(Piece::Random));
        least
    }

    /// Hangs round weights on thin cords, for a good shot to cut loose.
    fn hang_pendants(&mut self, canopy: f64, dice: &mut Dice) {
        let bottom = self.rows.len() - 1;
        let mut x = if dice.below(2) == 0 { 0.0 } else { 2.0 };
        while x < self.half_width() - 1.0 && bottom >= 4 {
            let row = bottom - 1 - (dice.below(2) as usize).min(bottom - 4) * usize::from(x > 2.0);
            let centre = self.folded(
                self.layout.nearest(Point { x: self.half_width() + x, y: self.layout.centre(Place::new(row, 0)).y }),
            );
            let is_on_cord = |point: Point| point.y < centre.y && (-0.1..0.6).contains(&(point.x - centre.x));
            self.paint(|point, _| match point.distance(centre) {
                distance if distance < 1.1 || is_on_cord(point) => Some(Piece::Random),
                distance if distance < 2.1 && point.y > canopy + 0.5 && point.x > centre.x - 1.8 => Some(Piece::Empty),
                _ => None,
            });
            x += 3.5 + f64::from(dice.below(2));
        }
    }

    /// Gives each bubble the colour of the nearest of some well-spread seeds.
    fn colour(&mut self, palette: Palette, dice: &mut Dice) {
        let mut points: Vec<Point> =
            Place::each(&self.rows).filter(|(_, cell)| !cell.is_empty()).map(|(place, _)| self.folded(place)).collect();
        let (wanted, mut seeds) =
            ((points.len() / (2 * PATCH)).max(palette.count() as usize), Vec::<(Point, Colour)>::new());
        let first_colour = dice.below(palette.count());
        while seeds.len() < wanted && !points.is_empty() {
            let point = points[dice.below(points.len() as u32) as usize];
            points.retain(|other| other.distance(point) > 0.6 + f64::from(dice.below(2)));
            // Every colour is used once; after that, each seed takes the one that is farthest away.
            let nearest = |colour| {
                seeds.iter().filter(|seed| seed.1 == colour).map(|seed| seed.0.distance(point)).fold(f64::MAX, f64::min)
            };
            let colours = (0..palette.count()).map(|index| palette.nth((first_colour + index) % palette.count()));
            seeds.extend(colours.max_by(|&a, &b| nearest(a).total_cmp(&nearest(b))).map(|colour| (point, colour)));
        }
        self.paint(|point, piece| {
            let nearest = seeds.iter().min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))?;
            (piece == Piece::Random).then_some(Piece::Colour(nearest.1))
        });
    }

    /// The rows, without anything that hangs from nothing.
    fn finish(mut self) -> Rows {
        for place in Field::<WIDEST>::new(self.layout.shape).loose_places(self.layout, &self.rows) {
            self.rows[place.row][place.column] = Cell::EMPTY;
        }
        self.rows
    }
}
