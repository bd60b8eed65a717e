//! TOML text to settings. Each value is checked by itself, and every problem is kept.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::key::{FORMAT, Form, Key, MAX_SCORE};
use super::picture::Lines;
use super::settings::Settings;
use super::value::{Kind, Value, Words, choose};
use crate::colour::Colour;
use crate::frozen_bubble;
use crate::problem::{Problem, Span, closest, quoted};

const TABLES: [&str; 4] = ["board", "rules", "goal", "stars"];

type Item<'a> = Spanned<DeValue<'a>>;

/// The settings of a file, unless it is not TOML or is of a kind or format that is not known.
pub(super) fn read(text: &str, problems: &mut Vec<Problem>) -> Option<Settings> {
    let (root, errors) = DeTable::parse_recoverable(text);
    if !errors.is_empty() && !frozen_bubble::import(text).levels.is_empty() {
        let problem = Problem::of_file("this is a Frozen Bubble level set, not a level");
        problems.push(problem.with_fix("`bubble import`, or File > Import in the editor, makes a pack of it"));
        return None;
    } else if !errors.is_empty() {
        problems.extend(syntax_problems(text, &errors));
        return None;
    }
    let root = root.get_ref();
    let other_file = match (root.contains_key("board"), root.contains_key("levels"), root.contains_key("result")) {
        (false, true, _) => Some("this is a pack's list of levels, not a level; that file must be called `pack.toml`"),
        (false, _, true) => Some("this is a recording, not a level"),
        _ => None,
    };
    if let Some(cause) = other_file {
        problems.push(Problem::error(0..0, cause));
        return None;
    }
    if let Some(format) = root.get("format").filter(|format| integer(format) > Some(FORMAT.into())) {
        let cause = "this level was made by a newer version of Bubbleworks";
        problems.push(Problem::error(format.span(), cause).with_fix("update Bubbleworks to open it"));
        return None;
    }
    let mut reader = Reader { text, settings: Settings::default(), problems };
    if let Some(kind) = root.get("kind") {
        let kind = reader.value(Key::Kind, kind).map_err(|problem| reader.problems.push(problem)).ok()?;
        reader.settings.kind = if kind == Value::Choice("match3") { Kind::Match3 } else { Kind::Shooter };
    }
    reader.table("", root);
    Some(reader.settings)
}

/// One problem for each line that the parser stumbled on.
fn syntax_problems(text: &str, errors: &[toml::de::Error]) -> Vec<Problem> {
    let mut problems: Vec<Problem> = (errors.iter().take(20))
        .map(|error| {
            let span = error.span().unwrap_or(0..0);
            let problem = Problem::error(span, format!("this is not valid TOML: {}", error.message()));
            let line = text.lines().nth(problem.line_and_column(text).0 - 1).unwrap_or_default();
            let value = line.split_once('=').map_or("", |(_, value)| value.trim());
            if line.contains('\r') {
                problem.with_fix("its lines end in a bare carriage return; save it with Unix or Windows line ends")
            } else if line.trim_start().starts_with("```") {
                problem.with_fix("remove this line, which is a Markdown code fence")
            } else if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
                problem.with_fix("this line has a no-break or wide space in it; type an ordinary one")
            } else if line.contains(['＝', '，', '［', '］']) {
                problem.with_fix("use ordinary punctuation, not the full-width kind")
            } else if line.contains(['“', '”', '‘', '’']) {
                problem.with_fix("use straight quotes, \" or ', not curly ones")
            } else if matches!(value, "\"" | "'") {
                problem.with_fix("text of several lines goes between three quotes, '''")
            } else if value.starts_with(char::is_alphabetic) {
                problem.with_fix("put text in quotes, and write `true` and `false` in lower case")
            } else {
                problem
            }
        })
        .collect();
    problems.sort_by_key(|problem| problem.line_and_column(text).0);
    problems.dedup_by_key(|problem| problem.line_and_column(text).0);
    problems
}

struct Reader<'a> {
    text: &'a str,
    settings: Settings,
    problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    fn table(&mut self, table: &str, entries: &DeTable) {
        for (name, item) in entries {
            let (span, name) = (name.span().into(), name.get_ref().as_ref());
            let key = Key::ALL.iter().find(|key| key.path().0 == table && key.is_called(name));
            let read = match key {
                Some(&key) => self.entry(key, span, item).inspect_err(|_| _ = self.settings.refused.insert(key)),
                None if table.is_empty() && TABLES.contains(&name) => self.subtable(name, span, item),
                None => Err(self.unknown(table, name, span)),
            };
            self.problems.extend(read.err());
        }
    }

    fn subtable(&mut self, name: &str, span: Span, item: &Item) -> Result<(), Problem> {
        let Some(entries) = item.get_ref().as_table() else {
            self.settings.refused.extend(Key::ALL.iter().filter(|key| key.path().0 == name));
            let fix = match name {
                "stars" => "write `stars = { moves = [12, 8] }` or `stars = { score = [900, 1400] }`".to_owned(),
                _ => format!("put `[{name}]` on a line of its own, with its keys below"),
            };
            return Err(Problem::error(span, format!("`{name}` must be a table")).with_fix(fix));
        };
        if name == "goal" {
            self.settings.goal = Some(span);
        }
        self.table(name, entries);
        Ok(())
    }

    fn entry(&mut self, key: Key, span: Span, item: &Item) -> Result<(), Problem> {
        let kind = self.settings.kind;
        if !key.belongs_to(kind) {
            let other = if kind == Kind::Shooter { Kind::Match3 } else { Kind::Shooter };
            let cause = format!("`{key}` is for {} levels, and this is a {} level", other.name(), kind.name());
            return Err(
                Problem::error(span, cause).with_fix(format!("remove it, or set `kind = \"{}\"`", <&str>::from(other)))
            );
        }
        if self.settings.has(key) {
            return Err(Problem::error(span, format!("`{key}` is given twice, in both spellings")));
        }
        if key == Key::Queue || key.spec(kind).form == Form::Picture {
            let lines = Lines::read(self.text, item);
            let lines = lines.ok_or_else(|| wrong_type(key, item, "a string, or an array of strings"))?;
            if key == Key::Queue {
                self.settings.values.insert(key, (Value::text(lines.joined()), item.span().into()));
            }
            self.settings.lines.insert(key, lines);
        } else {
            self.settings.values.insert(key, (self.value(key, item)?, item.span().into()));
        }
        Ok(())
    }

    fn value(&self, key: Key, item: &Item) -> Result<Value, Problem> {
        let value = item.get_ref();
        match (key.spec(self.settings.kind).form, value) {
            (Form::Number(range), _) => number(key, item, range).map(Value::Number),
            (Form::Switch, &DeValue::Boolean(on)) => Ok(Value::Switch(on)),
            (Form::Switch, _) => Err(wrong_type(key, item, "`true` or `false`")),
            (Form::Choice(names), DeValue::String(text)) => {
                choose(&key.to_string(), text, names, item.span().into()).map(Value::Choice)
            }
            (Form::Choice(names), _) => Err(wrong_type(key, item, &format!("one of \"{}\"", names.join("\", \"")))),
            (Form::Text | Form::Words, DeValue::String(text)) => Ok(Value::text(text.as_ref())),
            (Form::Words, DeValue::Table(texts)) if !texts.is_empty() => by_language(key, texts),
            (Form::Pair, DeValue::Array(pair)) if pair.len() == 2 => {
                Ok(Value::Pair([number(key, &pair[0], 1..=MAX_SCORE)?, number(key, &pair[1], 1..=MAX_SCORE)?]))
            }
            (Form::Pair, _) => Err(wrong_type(key, item, "two numbers in brackets, for the second and third star")),
            (Form::Counts, DeValue::Table(counts)) => by_colour(key, counts),
            (Form::Counts, _) => Err(wrong_type(key, item, "a table such as `{ red = 20 }`")),
            _ => Err(wrong_type(key, item, "text in quotes")),
        }
    }

    fn unknown(&mut self, table: &str, name: &str, span: Span) -> Problem {
        let within = if table.is_empty() { String::new() } else { format!(" in `[{table}]`") };
        let problem = Problem::error(span, format!("unknown key {}{within}", quoted(name)));
        let named = |name: &str| {
            // `moves` and `score` are in `stars` too, but that is seldom the table meant.
            let keys = Key::ALL.iter().copied().filter(|key| key.is_called(name));
            keys.min_by_key(|key| (key.path().0 != table, key.path().0 == "stars"))
        };
        if table == "goal" {
            // What the goal was meant to ask for is not known, so it is not also called empty.
            self.settings.refused.insert(Key::GoalCollect);
            if let Ok(colour) = name.parse::<Colour>() {
                return problem.with_fix(format!("write `collect = {{ {colour} = 20 }}`"));
            }
        }
        let names = Key::ALL.iter().flat_map(|key| [key.path().1].into_iter().chain(key.alias()));
        // `max_moves` is most like `max_rows`, but means `moves`.
        let shortened = name.rsplit('_').next().filter(|&last| last == "moves" || last == "colours");
        let likely = shortened.or_else(|| closest(name, names.chain(TABLES)));
        let Some(key) = named(name).or(likely.and_then(named)) else {
            let Some(meant) = likely else { return problem };
            self.settings.refused.extend(Key::ALL.iter().filter(|key| key.path().0 == meant));
            return match table {
                "" => problem.with_fix(format!("did you mean `{meant}`?")),
                _ => problem.with_fix(format!("`{meant}` belongs at the top of the file, before any `[table]`")),
            };
        };
        self.settings.refused.insert(key);
        problem.with_fix(match key.path() {
            (home, meant) if home == table => format!("did you mean `{meant}`?"),
            ("", meant) => format!("`{meant}` belongs at the top of the file, before any `[table]`"),
            (home, meant) => format!("`{meant}` belongs in the `[{home}]` table"),
        })
    }
}

fn integer(item: &Item) -> Option<i128> {
    let integer = item.get_ref().as_integer()?;
    Some(i128::from_str_radix(integer.as_str(), integer.radix()).unwrap_or(i128::MAX))
}

fn number(key: Key, item: &Item, range: RangeInclusive<u32>) -> Result<u32, Problem> {
    let found = integer(item).ok_or_else(|| wrong_type(key, item, "a whole number"))?;
    u32::try_from(found).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let cause = match range.into_inner() {
            (only, most) if only == most => format!("`{key}` is out of range: it must be {only}"),
            (least, most) => format!("`{key}` is out of range: it must be from {least} to {most}"),
        };
        Problem::error(item.span(), cause)
    })
}

fn by_language(key: Key, texts: &DeTable) -> Result<Value, Problem> {
    let texts = texts.iter().map(|(language, item)| match item.get_ref().as_str() {
        Some(text) => Ok((language.get_ref().to_string(), text.to_owned())),
        None => Err(wrong_type(key, item, "text in quotes for each language")),
    });
    Ok(Value::Words(Words::ByLanguage(texts.collect::<Result<BTreeMap<_, _>, _>>()?)))
}

fn by_colour(key: Key, entries: &DeTable) -> Result<Value, Problem> {
    let mut counts = [0; 8];
    for (name, item) in entries {
        let typed = name.get_ref().as_ref();
        let by_letter = Colour::ALL.into_iter().find(|colour| typed.eq_ignore_ascii_case(&colour.letter().to_string()));
        let colour = typed.parse().ok().or(by_letter).ok_or_else(|| {
            let fix = format!("the colours are {}", Colour::ALL.map(|colour| colour.to_string()).join(", "));
            Problem::error(name.span(), format!("{} is not a colour", quoted(typed))).with_fix(fix)
        })?;
        if std::mem::replace(&mut counts[colour as usize], number(key, item, 1..=MAX_SCORE)?) != 0 {
            return Err(Problem::error(name.span(), format!("`{key}` lists {colour} twice")));
        }
    }
    Ok(Value::Counts(counts))
}

fn wrong_type(key: Key, item: &Item, wanted: &str) -> Problem {
    let problem = Problem::error(item.span(), format!("`{key}` must be {wanted}"));
    let is_quoted_value = |text: &str| text.trim().parse::<i64>().is_ok() || ["true", "false"].contains(&text);
    match item.get_ref().as_str() {
        Some(text) if is_quoted_value(text) => problem.with_fix("remove the quotes"),
        _ => problem,
    }
}
