//! A control for every key of the format.

use bubble_model::level::{Form, Painting, Value};
use bubble_model::{Draft, Key, Kind, Palette, match3};
use bubble_view::words::with_quotes;
use egui::{Button, Id, Label, ScrollArea, Sense, Ui, vec2};

use super::controls::{Change, Field};
use crate::commands::{Command, EditCommand};
use crate::style;
use crate::workspace::{Document, Edit, EditGrid, GestureId};

const LABEL_WIDTH: f32 = 104.0;

/// The most incoming rows that the control offers. A file may have more.
const MOST_INCOMING: u32 = 200;

/// A key and its label.
type Row = (Key, &'static str);

/// What stands above the tabs.
const NAME: Row = (Key::Name, "Name");

/// The inspector's tabs.
#[rustfmt::skip]
pub const TABS: [(&str, &[Row]); 5] = [
    ("Board", &[
        (Key::Kind, "Kind"), (Key::Colours, "Colours"), (Key::Columns, "Columns"), (Key::Rows, "Rows"),
        (Key::MaxRows, "Lost at row"), (Key::RandomRows, "Random rows"), (Key::Incoming, "Incoming rows"),
        (Key::ShortRows, "Short rows"), (Key::IndentFirstRow, "Indent row 1"), (Key::Jelly, "Jelly cells"),
    ]),
    ("Rules", &[
        (Key::Moves, "Move limit"), (Key::Pressure, "Pressure"), (Key::PressureAfter, "Comes after"),
        (Key::PressureCounts, "Counting"), (Key::Queue, "Queue"), (Key::Deal, "Deal"), (Key::Swap, "Allow swap"),
        (Key::Guide, "Aim guide"), (Key::Specials, "Make specials"), (Key::Shuffle, "Shuffle"), (Key::Hurry, "Hurry seconds"),
        (Key::AddColourEvery, "Add a colour"), (Key::QuickenEvery, "Quicken"),
    ]),
    ("Goal", &[
        (Key::GoalClear, "Clear the board"), (Key::GoalScore, "Reach a score"), (Key::GoalRescue, "Rescue all"),
        (Key::GoalJelly, "Clear the jelly"), (Key::GoalEndless, "Endless"), (Key::GoalCollect, "Collect"),
    ]),
    ("Score", &[
        (Key::StarScores, "Stars by score"), (Key::StarMoves, "Stars by moves"), (Key::Points, "Points a pop"),
        (Key::DropPoints, "Points a drop"), (Key::MoveBonus, "Unused move"), (Key::BankBonus, "Bank bonus"),
        (Key::Streak, "Streak up to"),
    ]),
    ("About", &[
        (Key::Hint, "Hint"), (Key::Theme, "Theme"), (Key::Author, "Author"), (Key::Id, "Id"), (Key::Seed, "Fixed seed"),
        (Key::Target, "Target win %"),
        (Key::Format, "Format"),
    ]),
];

#[derive(Default)]
pub struct Inspector {
    tab: usize,
    /// The text of the field that has the keyboard, with spaces that the file would not keep.
    typing: Option<(Id, String)>,
    /// Whether the colour count has just been lowered.
    pub offers_remap: bool,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, document: &Document) -> Vec<Command> {
        let Some(kind) = document.draft().painting().map(|painting| painting.kind) else {
            ui.weak("The settings come back once the text is mended.");
            return Vec::new();
        };
        let mut asked = Vec::from_iter(self.setting(ui, document, NAME));
        ui.horizontal(|ui| {
            for (index, (title, _)) in TABS.iter().enumerate() {
                ui.selectable_value(&mut self.tab, index, *title);
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| {
            for &row in TABS[self.tab].1.iter().filter(|(key, _)| key.belongs_to(kind)) {
                asked.extend(self.setting(ui, document, row));
                if row.0 == Key::Colours && self.offers_remap {
                    asked.extend(self.offer_remap(ui, document.draft()));
                }
            }
        });
        asked
    }

    fn setting(&mut self, ui: &mut Ui, document: &Document, (key, label): Row) -> Option<Command> {
        let id = Id::unique((document.id(), key));
        let change = self.row(ui, id, document.draft(), key, label)?;
        if let (Key::Colours, Some(Value::Number(new)), Some(Value::Number(old))) =
            (key, &change, document.draft().value(key))
        {
            self.offers_remap |= *new < old;
        }
        Some(Command::Continue(GestureId(id.value()), Edit::Set(key, change)))
    }

    fn row(&mut self, ui: &mut Ui, id: Id, draft: &Draft, key: Key, label: &str) -> Option<Change> {
        let painting = draft.painting()?;
        let spec = key.spec(painting.kind);
        let row = ui.horizontal_top(|ui| {
            let caption = ui.allocate_ui(vec2(LABEL_WIDTH, 22.0), |ui| {
                ui.set_min_size(vec2(LABEL_WIDTH, 22.0));
                ui.horizontal_centered(|ui| ui.add(Label::new(label).truncate().sense(Sense::hover()))).inner
            });
            let caption = caption.inner.on_hover_text(format!("{}\n{key}", with_quotes(spec.meaning)));
            let (form, value) = as_shown(draft, painting, key).unwrap_or((spec.form, draft.value(key)));
            let field = Field { id, key, label, caption: caption.id, meaning: spec.meaning, typing: &mut self.typing };
            let change = ui.push_id(id, |ui| field.ui(ui, form, value)).inner;
            let can_reset = draft.has(key) && matches!(key, Key::Theme | Key::Deal);
            let reset =
                can_reset.then(|| ui.add(Button::new("×").frame(false)).accessible_name(format!("Reset {label}")));
            if reset.is_some_and(|reset| reset.on_hover_text("Go back to the default.").clicked()) {
                Some(None)
            } else {
                change
            }
        });
        row.inner
    }

    fn offer_remap(&mut self, ui: &mut Ui, draft: &Draft) -> Option<Command> {
        let Value::Number(count) = draft.value(Key::Colours)? else { return None };
        let palette = Palette::first(count);
        let outside = EditGrid::new(draft.painting()?).colours() - palette;
        if outside.is_empty() {
            return None;
        }
        let names: Vec<String> = outside.colours().map(|colour| colour.to_string()).collect();
        ui.colored_label(style::ORANGE, format!("Still painted: {}.", names.join(", ")));
        let (remap, keep) =
            ui.horizontal(|ui| (ui.button("Remap them").clicked(), ui.button("Keep them").clicked())).inner;
        self.offers_remap = !remap && !keep;
        remap.then(|| EditCommand::Make(Edit::RemapColours(palette)).into())
    }
}

/// Pictures are painted on the canvas, so their controls are for their size.
fn as_shown(draft: &Draft, painting: &Painting, key: Key) -> Option<(Form, Option<Value>)> {
    let count = |range, count: usize| Some((Form::Number(range), Some(Value::Number(count as u32))));
    let depth = painting.rows.len() + painting.random_rows;
    match key {
        Key::Rows if painting.kind == Kind::Match3 => {
            count(*match3::ROWS.start() as u32..=*match3::ROWS.end() as u32, depth)
        }
        Key::Rows => count(0..=painting.layout().losing_row() as u32, depth),
        Key::Incoming => count(0..=MOST_INCOMING, painting.incoming.len()),
        Key::Jelly => {
            let cells = painting.jelly.iter().flatten().filter(|jelly| jelly.0 > 0).count();
            Some((Form::Picture, draft.has(key).then_some(Value::Number(cells as u32))))
        }
        _ => None,
    }
}
