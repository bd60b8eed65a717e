//! The translations. The language is the whole program's, so this has a program to itself.

use std::collections::{BTreeMap, BTreeSet};

use bubble_game::{App, Options};
use bubble_storage::Home;
use glam::vec2;

/// Each key, and the values that its text is given.
fn blanks(prefix: &str, table: &toml::Table) -> BTreeMap<String, BTreeSet<String>> {
    let entries = table.iter().flat_map(|(key, value)| match value {
        toml::Value::Table(table) => blanks(&format!("{prefix}{key}."), table),
        text => {
            let names =
                text.as_str().unwrap().split("%{").skip(1).map(|rest| rest.split('}').next().unwrap().to_owned());
            BTreeMap::from([(format!("{prefix}{key}"), names.collect())])
        }
    });
    entries.collect()
}

#[test]
fn both_languages_have_the_same_keys_and_blanks() {
    let files = [include_str!("../../../assets/locales/en.toml"), include_str!("../../../assets/locales/zh-CN.toml")];
    let [english, chinese] = files.map(|text| blanks("", &text.parse().unwrap()));
    assert_eq!(english, chinese);
}

#[test]
fn the_language_follows_the_system_or_says_which_font_to_install() {
    let folder = tempfile::tempdir().unwrap();
    let shows = |system: &str, words: &str| {
        let options = Options {
            worker: std::sync::Arc::new(bubble_storage::Inline),
            entropy: 0,
            home: Home::on_disk(folder.path().to_owned()),
            path: None,
            seed: None,
            system_language: system.to_owned(),
        };
        let mut app = App::open(options, vec2(1280.0, 720.0));
        app.update(0.1);
        app.draw().texts().any(|(text, _)| text.contains(words))
    };
    assert!(shows("zh-Hans-CN", if bubble_view::can_write("设置") { "设置" } else { "fonts-noto-cjk" }));
    assert!(shows("fr-FR", "Settings"));
    std::fs::write(folder.path().join("settings.toml"), "format = 1\nlanguage = 'english'").unwrap();
    assert!(shows("zh-CN", "Settings") && !shows("zh-CN", "fonts-noto-cjk"));
}
