//! A control for every key of the format.

use bubble_model::level::{EditError, Form, Painting, Value};
use bubble_model::{Draft, Key, Kind, Palette};
use bubble_view::words::with_quotes;
use egui::{Button, Id, Label, ScrollArea, Sense, Ui, vec2};

use super::controls::{Change, Field};
use crate::board::{Sheet, repaint};
use crate::document::Document;
use crate::edits::set_key;
use crate::style;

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
    pub fn ui(&mut self, ui: &mut Ui, document: &mut Document) -> Result<(), EditError> {
        let Some(kind) = document.draft().painting().map(|painting| painting.kind) else {
            ui.weak("The settings come back once the text is mended.");
            return Ok(());
        };
        let mut outcome = self.setting(ui, document, NAME);
        ui.horizontal(|ui| {
            TABS.iter().enumerate().for_each(|(index, tab)| _ = ui.selectable_value(&mut self.tab, index, tab.0));
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| {
            for &row in TABS[self.tab].1.iter().filter(|(key, _)| key.belongs_to(kind)) {
                outcome = outcome.and(self.setting(ui, document, row));
            }
        });
        outcome
    }

    fn setting(&mut self, ui: &mut Ui, document: &mut Document, (key, label): Row) -> Result<(), EditError> {
        let id = Id::unique((document.key, key));
        if let Some(change) = self.row(ui, id, document.draft(), key, label) {
            self.apply(document, id, key, change)?;
        }
        if key == Key::Colours { self.offer_remap(ui, document) } else { Ok(()) }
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

    fn apply(&mut self, document: &mut Document, gesture: Id, key: Key, change: Change) -> Result<(), EditError> {
        if let (Key::Colours, Some(Value::Number(new)), Some(Value::Number(old))) =
            (key, &change, document.draft().value(key))
        {
            self.offers_remap |= *new < old;
        }
        document.adjust(gesture, |before| set_key(before, key, change))
    }

    fn offer_remap(&mut self, ui: &mut Ui, document: &mut Document) -> Result<(), EditError> {
        let (true, Some(Value::Number(count)), Some(painting)) =
            (self.offers_remap, document.draft().value(Key::Colours), document.draft().painting())
        else {
            return Ok(());
        };
        let outside: Vec<String> = (Sheet::new(painting).colours() - Palette::first(count))
            .colours()
            .map(|colour| colour.to_string())
            .collect();
        if outside.is_empty() {
            self.offers_remap = false;
            return Ok(());
        }
        ui.colored_label(style::ORANGE, format!("Still painted: {}.", outside.join(", ")));
        let (remap, keep) =
            ui.horizontal(|ui| (ui.button("Remap them").clicked(), ui.button("Keep them").clicked())).inner;
        self.offers_remap = !remap && !keep;
        if remap { document.change(|draft| repaint(draft, |sheet| sheet.remap(Palette::first(count)))) } else { Ok(()) }
    }
}

/// Pictures are painted on the canvas, so their controls are for their size.
fn as_shown(draft: &Draft, painting: &Painting, key: Key) -> Option<(Form, Option<Value>)> {
    let count = |range, count: usize| Some((Form::Number(range), Some(Value::Number(count as u32))));
    let depth = painting.rows.len() + painting.random_rows;
    match key {
        Key::Rows if painting.kind == Kind::Match3 => count(3..=12, depth),
        Key::Rows => count(0..=painting.shape.max_rows as u32 - 1, depth),
        Key::Incoming => count(0..=MOST_INCOMING, painting.incoming.len()),
        Key::Jelly => {
            let cells = painting.jelly.iter().flatten().filter(|jelly| jelly.0 > 0).count();
            Some((Form::Picture, draft.has(key).then_some(Value::Number(cells as u32))))
        }
        _ => None,
    }
}
