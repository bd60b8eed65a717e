//! `bubble schema`

use anyhow::Result;
use bubble_model::level::{Form, MAX_SCORE, Spec, Value as Setting};
use bubble_model::{Colour, Key, Kind};
use serde_json::{Value, json};

use crate::output;

/// Print a JSON Schema of the level format, with which text editors complete and check levels.
#[derive(clap::Args)]
pub struct Schema {}

impl Schema {
    pub fn run(self) -> Result<()> {
        output::print_json(&json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "Bubbleworks level",
            "anyOf": [level(Kind::Shooter), level(Kind::Match3)],
        }))
    }
}

fn table() -> Value {
    json!({ "type": "object", "additionalProperties": false, "properties": {} })
}

fn level(kind: Kind) -> Value {
    let mut level = table();
    level["required"] = if kind == Kind::Shooter { json!(["board"]) } else { json!(["board", "kind"]) };
    for &key in Key::ALL.iter().filter(|key| key.belongs_to(kind)) {
        let (within, name) = key.path();
        let parent = if within.is_empty() { &mut level } else { &mut level["properties"][within] };
        if parent.is_null() {
            *parent = table();
        }
        for name in [name].into_iter().chain(key.alias()) {
            parent["properties"][name] = property(key, kind);
        }
    }
    level
}

fn property(key: Key, kind: Kind) -> Value {
    let Spec { form, default, meaning } = key.spec(kind);
    let (text, count) = (json!({ "type": "string" }), json!({ "type": "integer", "minimum": 1, "maximum": MAX_SCORE }));
    let lines = json!({ "type": ["string", "array"], "items": text });
    let mut property = match form {
        _ if key == Key::Kind => choice(&[kind.into()]),
        _ if key == Key::Queue => lines,
        Form::Picture => lines,
        Form::Number(range) => json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() }),
        Form::Switch => json!({ "type": "boolean" }),
        Form::Choice(names) => choice(names),
        Form::Text => text,
        Form::Words => json!({ "type": ["string", "object"], "additionalProperties": text }),
        Form::Pair => json!({ "type": "array", "items": count, "minItems": 2, "maxItems": 2 }),
        Form::Counts => {
            let (mut counts, names) = (table(), Colour::ALL.map(|colour| colour.to_string()));
            names.iter().for_each(|name| counts["properties"][name] = count.clone());
            let spellings = names.into_iter().chain(Colour::ALL.map(|colour| colour.letter().to_string()));
            counts["patternProperties"] = json!({ any_spelling(spellings): count });
            counts
        }
    };
    property["description"] = meaning.into();
    match default.filter(|_| key != Key::Kind) {
        Some(Setting::Number(number)) => property["default"] = number.into(),
        Some(Setting::Switch(is_on)) => property["default"] = is_on.into(),
        Some(Setting::Choice(name)) => property["default"] = name.into(),
        _ => {}
    }
    property
}

/// The names are offered as the docs spell them, and accepted as the reader accepts them.
fn choice(names: &[&str]) -> Value {
    json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": any_spelling(names.iter().copied()) }] })
}

/// A pattern for some names in any letter case, with or without hyphens.
fn any_spelling(names: impl Iterator<Item = impl AsRef<str>>) -> String {
    let letter = |letter: char| format!("[{}{}][-_ ]*", letter.to_ascii_uppercase(), letter.to_ascii_lowercase());
    let patterns: Vec<String> =
        names.map(|name| name.as_ref().replace('-', "").chars().map(letter).collect()).collect();
    format!("^({})$", patterns.join("|"))
}
