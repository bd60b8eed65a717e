//! Match-3's rules, written plainly and slowly, with no code in common with the real ones.

use std::collections::BTreeSet;

use bubble_model::{Cell, Colour, Piece, Place, Power, Rows};

const VACANT: Cell = Cell::of(Piece::Vacant);

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    pub rows: Rows,
    pub jelly: Vec<Vec<u8>>,
}

/// What a group of runs earns, and where that may appear.
#[derive(Debug)]
pub struct Reward {
    pub cell: Cell,
    pub sites: BTreeSet<Place>,
}

impl Reference {
    pub fn at(&self, place: Place) -> Cell {
        self.rows.get(place.row).and_then(|row| row.get(place.column)).copied().unwrap_or(Cell::EMPTY)
    }

    pub fn set(&mut self, place: Place, cell: Cell) {
        self.rows[place.row][place.column] = cell;
    }

    fn places(&self, test: impl Fn(Place, Cell) -> bool) -> Vec<Place> {
        Place::each(&self.rows).filter(|&(place, cell)| test(place, cell)).map(|(place, _)| place).collect()
    }

    fn is_mobile(&self, place: Place) -> bool {
        let cell = self.at(place);
        !cell.locked && matches!(cell.piece, Piece::Colour(_) | Piece::Rainbow | Piece::Creature)
    }

    fn is_special(&self, place: Place) -> bool {
        self.at(place).power.is_some() || self.at(place).piece == Piece::Rainbow
    }

    /// Every whole line of three or more alike.
    pub fn runs(&self) -> Vec<Vec<Place>> {
        let (height, width) = (self.rows.len(), self.rows[0].len());
        let across = (0..height).map(|row| (0..width).map(|column| Place { row, column }).collect::<Vec<_>>());
        let down = (0..width).map(|column| (0..height).map(|row| Place { row, column }).collect::<Vec<_>>());
        let is_run = |run: &&[Place]| run.len() >= 3 && self.at(run[0]).piece.is_coloured();
        let runs_in = |line: Vec<Place>| -> Vec<Vec<Place>> {
            line.chunk_by(|&a, &b| self.at(a).piece == self.at(b).piece).filter(is_run).map(<[_]>::to_vec).collect()
        };
        across.chain(down).flat_map(runs_in).collect()
    }

    pub fn exchange(&mut self, a: Place, b: Place) {
        let cells = (self.at(a), self.at(b));
        self.set(a, cells.1);
        self.set(b, cells.0);
    }

    pub fn is_legal(&self, a: Place, b: Place) -> bool {
        if !self.is_mobile(a) || !self.is_mobile(b) {
            return false;
        }
        let mut swapped = self.clone();
        swapped.exchange(a, b);
        let bombs = |bomb, gem| self.at(bomb).piece == Piece::Rainbow && self.at(gem).piece.is_coloured();
        self.is_special(a) && self.is_special(b) || bombs(a, b) || bombs(b, a) || !swapped.runs().is_empty()
    }

    pub fn legal_swaps(&self) -> BTreeSet<[Place; 2]> {
        let pairs = |at: Place| [[at, Place::new(at.row + 1, at.column)], [at, Place::new(at.row, at.column + 1)]];
        self.places(|_, _| true).into_iter().flat_map(pairs).filter(|&[a, b]| self.is_legal(a, b)).collect()
    }

    pub fn rewards(&self) -> Vec<Reward> {
        let mut groups: Vec<Vec<Vec<Place>>> = Vec::new();
        for run in self.runs() {
            let crosses = |group: &mut Vec<Vec<Place>>| group.iter().flatten().any(|place| run.contains(place));
            let crossed: Vec<_> = groups.extract_if(.., crosses).flatten().collect();
            groups.push(crossed.into_iter().chain([run]).collect());
        }
        let reward = |group: Vec<Vec<Place>>| {
            let (longest, gem) = (group.iter().map(Vec::len).max()?, Cell::of(self.at(group[0][0]).piece));
            let cell = match longest {
                5.. => Cell::of(Piece::Rainbow),
                _ if group.len() > 1 => Cell { power: Some(Power::Wrapped), ..gem },
                4 if group[0][0].row == group[0][1].row => Cell { power: Some(Power::Column), ..gem },
                4 => Cell { power: Some(Power::Row), ..gem },
                _ => return None,
            };
            let sites: BTreeSet<_> = group.into_iter().flatten().filter(|&place| !self.at(place).locked).collect();
            (!sites.is_empty()).then_some(Reward { cell, sites })
        };
        groups.into_iter().filter_map(reward).collect()
    }

    /// The cells within `rows` of a place's row and `columns` of its column.
    fn area(&self, centre: Place, rows: usize, columns: usize) -> Vec<Place> {
        self.places(|place, _| {
            place.row.abs_diff(centre.row) <= rows && place.column.abs_diff(centre.column) <= columns
        })
    }

    /// What a swap of specials hits by itself, and the specials that it uses up.
    fn combination(&mut self, other: Place, centre: Place) -> (Vec<Place>, Vec<Place>) {
        let cross = |reach| [self.area(centre, reach, 99), self.area(centre, 99, reach)].concat();
        let wrapped = [other, centre].iter().filter(|&&place| self.at(place).power == Some(Power::Wrapped)).count();
        let (bomb, gem) = if self.at(centre).piece == Piece::Rainbow { (centre, other) } else { (other, centre) };
        match (self.at(bomb).piece, self.at(gem)) {
            (Piece::Rainbow, Cell { piece: Piece::Rainbow, .. }) => {
                (self.area(centre, 99, 99), self.places(|_, cell| cell.piece == Piece::Rainbow))
            }
            (Piece::Rainbow, like @ Cell { piece: Piece::Colour(_), .. }) => {
                let mut alike = self.places(|_, cell| cell.piece == like.piece);
                alike.sort_by_key(|place| (place.column, 99 - place.row));
                let plain: Vec<_> = alike.iter().filter(|&&place| self.at(place) == Cell::of(like.piece)).collect();
                for (index, &place) in plain.into_iter().enumerate() {
                    let striped = [Power::Row, Power::Column][index % 2];
                    let power = like.power.map(|power| if power == Power::Wrapped { power } else { striped });
                    self.set(place, Cell { power, ..like });
                }
                ([alike, vec![bomb]].concat(), vec![bomb])
            }
            _ if self.at(other).power.is_none() || self.at(centre).power.is_none() => Default::default(),
            _ => (if wrapped == 2 { self.area(centre, 2, 2) } else { cross(wrapped) }, vec![other, centre]),
        }
    }

    /// Clears one round, and gives the cells that score, or `None` at rest.
    pub fn clear(&mut self, swapped: Option<[Place; 2]>) -> Option<Vec<Place>> {
        let matched: Vec<Place> = self.runs().concat();
        let is_bottom = |place: Place| self.rows[place.row + 1..].iter().all(|row| row[place.column].is_empty());
        let rescued = self.places(|place, cell| cell.piece == Piece::Creature && is_bottom(place));
        let (mut hit, mut spent) = swapped.map(|[other, centre]| self.combination(other, centre)).unwrap_or_default();
        hit.extend(&matched);
        while let Some(&special) = (hit.iter())
            .filter(|&&place| self.is_special(place) && !self.at(place).locked && !spent.contains(&place))
            .min_by_key(|place| (place.column, 99 - place.row))
        {
            spent.push(special);
            let standing =
                |colour| self.places(|place, cell| cell.piece == Piece::Colour(colour) && !hit.contains(&place));
            hit.extend(match self.at(special).power {
                Some(Power::Row) => self.area(special, 0, 99),
                Some(Power::Column) => self.area(special, 99, 0),
                Some(Power::Wrapped) => self.area(special, 1, 1),
                None => Colour::ALL.map(standing).into_iter().min_by_key(|gems| 999 - gems.len()).unwrap(),
            });
        }

        let mut cleared = Vec::new();
        for (place, cell) in Place::each(&self.rows.clone()) {
            let is_hit = hit.contains(&place);
            let is_beside = |run: &Place| run.row.abs_diff(place.row) + run.column.abs_diff(place.column) == 1;
            if cell.piece == Piece::Block && (is_hit || matched.iter().any(is_beside)) {
                self.set(place, if cell.life > 1 { Cell { life: cell.life - 1, ..cell } } else { VACANT });
            } else if is_hit && cell.locked {
                self.set(place, Cell { locked: false, ..cell });
            } else if is_hit {
                let jelly = &mut self.jelly[place.row][place.column];
                *jelly = jelly.saturating_sub(1);
            }
            if is_hit && !cell.locked && matches!(cell.piece, Piece::Colour(_) | Piece::Rainbow)
                || rescued.contains(&place)
            {
                self.set(place, VACANT);
                cleared.push(place);
            }
        }
        (!hit.is_empty() || !rescued.is_empty()).then_some(cleared)
    }

    /// Lets everything fall, taking each column's new gems from `enter`.
    pub fn settle(&mut self, mut enter: impl FnMut(usize) -> Cell) {
        loop {
            while let Some(&gap) = self
                .places(|place, cell| cell == VACANT && self.source(place).is_none_or(|above| self.is_mobile(above)))
                .first()
            {
                match self.source(gap) {
                    Some(above) => self.exchange(gap, above),
                    None => self.set(gap, enter(gap.column)),
                }
            }
            let slides = |side: isize| -> Vec<(Place, Place)> {
                let source =
                    |gap: Place| Some(Place::new(gap.row.checked_sub(1)?, gap.column.checked_add_signed(side)?));
                let gaps = self.places(|_, cell| cell == VACANT).into_iter();
                gaps.filter_map(|gap| Some((gap, source(gap).filter(|&from| self.is_mobile(from))?))).collect()
            };
            let Some(slides) = [slides(-1), slides(1)].into_iter().find(|slides| !slides.is_empty()) else { return };
            slides.into_iter().for_each(|(gap, from)| self.exchange(gap, from));
        }
    }

    /// The next cell up that is not a hole.
    fn source(&self, place: Place) -> Option<Place> {
        (0..place.row).rev().map(|row| Place { row, ..place }).find(|&above| !self.at(above).is_empty())
    }
}
