//! The widget for each form of value.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use bubble_model::level::{Form, Value};
use bubble_model::{Colour, Key, Words};
use bubble_view::Ink;
use bubble_view::words::with_quotes;
use egui::{Button, Checkbox, Color32, ComboBox, DragValue, Grid, Id, Response, RichText, TextEdit, Ui};

const WIDTH: f32 = 150.0;
const MOST_POINTS: u32 = 1_000_000_000;

/// A key's new value; `None` removes the key.
pub type Change = Option<Value>;

pub struct Field<'a> {
    pub id: Id,
    pub key: Key,
    pub label: &'a str,
    pub caption: Id,
    pub meaning: &'a str,
    pub typing: &'a mut Option<(Id, String)>,
}

impl Field<'_> {
    pub fn ui(mut self, ui: &mut Ui, form: Form, value: Option<Value>) -> Option<Change> {
        match (form, value) {
            (Form::Number(range), value) if matches!(self.key, Key::Seed | Key::GoalScore) => {
                let first = Value::Number(if self.key == Key::Seed { 1 } else { 1000 });
                let toggled = self.toggle(ui, value.is_some(), first);
                let Some(Value::Number(mut number)) = value else { return toggled };
                self.part(ui, &mut number, range, "number").then_some(Some(Value::Number(number))).or(toggled)
            }
            (Form::Number(range), Some(Value::Number(mut number))) => {
                let response = self.describe(ui.add(drag(&mut number, range, self.key)));
                response.changed().then_some(Some(Value::Number(number)))
            }
            (Form::Switch, value) => {
                let mut is_on = value == Some(Value::Switch(true));
                let response = self.describe(ui.add(Checkbox::without_text(&mut is_on).indeterminate(value.is_none())));
                response.changed().then_some(Some(Value::Switch(is_on)))
            }
            (Form::Choice(names), value) => self.choice(ui, names, value),
            (form @ (Form::Text | Form::Words), value) => self.words(ui, form == Form::Words, value),
            (Form::Pair, value) => {
                let first = Value::Pair(if self.key == Key::StarScores { [1000, 2000] } else { [12, 8] });
                let toggled = self.toggle(ui, value.is_some(), first);
                let Some(Value::Pair([mut two, mut three])) = value else { return toggled };
                let is_changed = self.part(ui, &mut two, 1..=MOST_POINTS, "two stars")
                    | self.part(ui, &mut three, 1..=MOST_POINTS, "three stars");
                is_changed.then_some(Some(Value::Pair([two, three]))).or(toggled)
            }
            (Form::Counts, value) => {
                self.counts(ui, if let Some(Value::Counts(counts)) = value { counts } else { [0; 8] })
            }
            (_, value) => {
                let label = if let Some(Value::Number(cells)) = value {
                    format!("Remove all {cells}")
                } else {
                    "None painted".to_owned()
                };
                self.describe(ui.add_enabled(value.is_some(), Button::new(label))).clicked().then_some(None)
            }
        }
    }

    fn describe(&self, response: Response) -> Response {
        response.labelled_by(self.caption).on_hover_text(with_quotes(self.meaning))
    }

    /// Whether a key that has no default is there at all. It starts as `first`.
    fn toggle(&self, ui: &mut Ui, mut is_on: bool, first: Value) -> Option<Change> {
        self.describe(ui.add(Checkbox::without_text(&mut is_on))).changed().then(|| is_on.then_some(first))
    }

    fn part(&self, ui: &mut Ui, number: &mut u32, range: RangeInclusive<u32>, name: &str) -> bool {
        let response = ui.add(drag(number, range, self.key)).accessible_name(format!("{}: {name}", self.label));
        response.on_hover_text(format!("{}: {name}", self.label)).changed()
    }

    fn choice(&self, ui: &mut Ui, names: &[&'static str], value: Option<Value>) -> Option<Change> {
        let mut chosen = if let Some(Value::Choice(name)) = value { name } else { "the pack's" };
        let list = ComboBox::from_id_salt(self.id).width(WIDTH).selected_text(chosen).show_ui(ui, |ui| {
            names.iter().filter(|&&name| ui.selectable_value(&mut chosen, name, name).changed()).count() > 0
        });
        self.describe(list.response);
        (list.inner == Some(true)).then_some(Some(Value::Choice(chosen)))
    }

    /// Languages that have no field here are kept as they are.
    fn words(&mut self, ui: &mut Ui, is_translated: bool, value: Option<Value>) -> Option<Change> {
        let mut texts = if let Some(Value::Words(words)) = value { words.by_language() } else { BTreeMap::new() };
        let languages = [("en", ""), ("zh", "in Chinese")].into_iter().take(1 + usize::from(is_translated));
        let edit = |ui: &mut Ui| {
            languages.filter(|&(tag, hint)| self.text(ui, texts.entry(tag.to_owned()).or_default(), tag, hint)).count()
        };
        let is_changed = ui.vertical(edit).inner > 0;
        texts.retain(|_, text| !text.is_empty());
        is_changed.then(|| (!texts.is_empty()).then(|| Value::Words(Words::of(texts))))
    }

    fn text(&mut self, ui: &mut Ui, text: &mut String, language: &str, hint: &'static str) -> bool {
        let id = self.id.with(language);
        let mut typed =
            self.typing.take_if(|(typed_in, _)| *typed_in == id).map_or_else(|| text.clone(), |(_, typed)| typed);
        let response = ui.add(TextEdit::singleline(&mut typed).id(id).hint_text(hint).desired_width(WIDTH));
        let response = if hint.is_empty() {
            self.describe(response)
        } else {
            response.accessible_name(format!("{} {hint}", self.label))
        };
        if response.changed() {
            text.clone_from(&typed);
        }
        if response.has_focus() {
            *self.typing = Some((id, typed));
        }
        response.changed()
    }

    fn counts(&self, ui: &mut Ui, mut counts: [u32; 8]) -> Option<Change> {
        let mut is_changed = false;
        Grid::new(self.id).min_col_width(8.0).spacing([4.0, 4.0]).show(ui, |ui| {
            for (colour, count) in Colour::ALL.into_iter().zip(&mut counts) {
                let [red, green, blue, _] = Ink::of(colour).rgba;
                ui.label(
                    RichText::new(colour.letter())
                        .monospace()
                        .color(Color32::BLACK)
                        .background_color(Color32::from_rgb(red, green, blue)),
                );
                is_changed |= self.part(ui, count, 0..=MOST_POINTS, &colour.to_string());
                if colour as usize % 3 == 2 {
                    ui.end_row();
                }
            }
        });
        is_changed.then_some(Some(Value::Counts(counts)))
    }
}

fn drag(number: &mut u32, range: RangeInclusive<u32>, key: Key) -> DragValue<'_> {
    let speed = if matches!(key, Key::GoalScore | Key::StarScores) { 10.0 } else { 0.1 };
    let is_off = *number == 0 && matches!(key, Key::Moves | Key::Hurry | Key::AddColourEvery | Key::QuickenEvery);
    // Showing a value must never change it, even one that the control would not offer.
    DragValue::new(number).range(range).clamp_existing_to_range(false).speed(speed).suffix(if is_off {
        " (none)"
    } else {
        ""
    })
}
