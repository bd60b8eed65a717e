//! Starting from a generated level.

use bubble_bot::{GenerateError, Generated, Limits, Recipe};
use bubble_model::Kind;
use egui::{DragValue, Grid, Ui, vec2};

use super::{Dialog, Reply, buttons};
use crate::commands::FileCommand;
use crate::style;
use crate::surface::Surface;
use crate::task::Following;
use crate::workspace::name_of;

#[derive(Clone, Copy)]
enum Choice {
    Use,
    Another,
    Cancel,
}

pub struct Generate {
    recipe: Recipe,
    made: Following<Recipe, Result<Generated, GenerateError>>,
}

impl Generate {
    pub fn new(kind: Kind) -> Self {
        Self { recipe: Recipe::new(kind, rand::random_range(0..100_000)), made: Following::default() }
    }

    fn settings(&mut self, ui: &mut Ui) {
        let recipe = &mut self.recipe;
        ui.horizontal(|ui| {
            for kind in [Kind::Shooter, Kind::Match3] {
                if ui.selectable_label(recipe.kind == kind, kind.name()).clicked() {
                    *recipe = Recipe::new(kind, recipe.seed);
                }
            }
        });
        let mut percent = (100.0 * recipe.win_rate).round();
        let limits = Limits::of(recipe.kind);
        let fields = [
            ("Columns", DragValue::new(&mut recipe.columns).range(limits.columns)),
            ("Rows", DragValue::new(&mut recipe.rows).range(limits.rows)),
            ("Colours", DragValue::new(&mut recipe.colours).range(limits.colours)),
            ("Win rate", DragValue::new(&mut percent).range(5..=100).max_decimals(0).suffix("%")),
            ("Seed", DragValue::new(&mut recipe.seed)),
        ];
        Grid::new("recipe").show(ui, |ui| {
            for (label, field) in fields {
                let label = ui.label(label);
                ui.add(field.speed(0.1)).labelled_by(label.id);
                ui.end_row();
            }
        });
        recipe.win_rate = percent / 100.0;
    }
}

impl Dialog for Generate {
    fn title(&self) -> &str {
        "Generate a level"
    }

    fn ui(&mut self, ui: &mut Ui, surface: &mut Surface) -> Reply {
        let top = ui.horizontal_top(|ui| {
            let (_, picture) = ui.allocate_space(vec2(240.0, 220.0));
            ui.vertical(|ui| self.settings(ui));
            picture
        });
        ui.painter().rect_filled(top.inner, 6.0, style::SEA);
        let made = self.made.result(ui, self.recipe, Recipe::generate);
        ui.label(match made {
            None => "Drawing, tuning and solving…".to_owned(),
            Some(Err(error)) => format!("Nothing was made: {error}."),
            Some(Ok(Generated { draft, tally, .. })) => {
                surface.draw_thumbnail(ui.painter(), top.inner.shrink(8.0), draft);
                format!("{}: the casual bot wins {:.0}%.", name_of(draft), 100.0 * tally.win_rate())
            }
        });
        let made = made.and_then(|made| made.as_ref().ok());
        let choices = [(Choice::Use, "Use this"), (Choice::Another, "Another"), (Choice::Cancel, "Cancel")];
        match (buttons(ui, &choices, made.is_some()), made) {
            (Some(Choice::Use), Some(made)) => {
                return Reply::Asked(FileCommand::New(made.draft.text().to_owned()).into());
            }
            (Some(Choice::Another), _) => self.recipe.seed = self.recipe.seed.wrapping_add(1),
            (Some(_), _) => return Reply::Closed,
            (None, _) => {}
        }
        Reply::Waiting
    }
}
