//! The translations. The language is the whole program's, so this has a program to itself.

#[path = "game/phone.rs"]
mod phone;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use bubble_game::{App, Event, Host, Options};
use bubble_model::Game;
use bubble_storage::{Home, Inline, Memory, Shipped, Storage};
use bubble_view::{Caption, Playfield, Scene, words};
use glam::vec2;

use crate::phone::{PHONES, assert_fits_a_phone};

/// Held by a test that sets the language.
static LANGUAGE: Mutex<()> = Mutex::new(());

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
    let _language = LANGUAGE.lock();
    let folder = tempfile::tempdir().unwrap();
    let shows = |system: &str, words: &str| {
        let options = Options {
            host: Host::Desktop,
            worker: Arc::new(Inline),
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

#[test]
fn every_shipped_levels_panels_fit_a_phone_in_both_languages() {
    let _language = LANGUAGE.lock();
    for locale in ["en", "zh-CN"] {
        rust_i18n::set_locale(locale);
        for (pack, size) in Shipped::packs().iter().flat_map(|pack| PHONES.map(|size| (pack, size))) {
            for level in pack.levels.iter().map(|path| Shipped.draft(path).level().unwrap().clone()) {
                let caption =
                    Caption { heading: format!("{} · 24", words::localised(&pack.name)), ..Caption::alone(&level) };
                let (mut scene, game) = (Scene::new(size), Game::new(level, 1));
                let mut playfield = Playfield::new(&game, Some(caption), scene.area());
                playfield.seconds_left = game.level().rules.hurry.map(|seconds| seconds.get() as f32);
                playfield.draw(&mut scene);
                assert_fits_a_phone(&scene);
            }
        }
    }
}

#[test]
fn the_menus_fit_a_phone_in_chinese() {
    let _language = LANGUAGE.lock();
    for (size, screen) in PHONES.into_iter().flat_map(|size| (0..6).map(move |screen| (size, screen))) {
        let options = Options {
            host: Host::Browser { is_touched: true, pack: None, server: None },
            home: Home { storage: Arc::new(Memory::default()), folder: "/home".into() },
            worker: Arc::new(Inline),
            path: None,
            seed: Some(1),
            entropy: 0,
            system_language: "zh".to_owned(),
        };
        let mut app = App::open(options, PHONES[0]);
        for name in std::iter::repeat_n("S", screen).chain(["Enter"]) {
            app.handle(Event::Key { name: name.to_owned(), is_down: true, is_repeat: false });
        }
        app.resize(size, 1.0);
        app.update(0.25);
        assert_fits_a_phone(&app.draw());
    }
}
