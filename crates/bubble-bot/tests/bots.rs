//! How the bots play, and what is built on them.

mod support;

use bubble_bot::{
    Bot, Computer, Knob, Playtest, Proof, Recipe, Skill, TuneError, Tuning, Verdict, solve, suggest, suggest_stars,
};
use bubble_model::level::Value;
use bubble_model::versus::{Match, Opponent, Player, Stamp};
use bubble_model::{Dice, Draft, Game, Key, Kind, Recording, Stars, Status, Stream};

use crate::support::{level, sample};

const SHOOTER: &str = "colours = 6\nboard.random_rows = 7\nrules.pressure_after = 3\n";
const MATCH3: &str = "kind = 'match3'\ncolours = 6\nboard.random_rows = 8\ngoal.collect = { red = 30 }\n";
const VARIED: [&str; 6] = [
    SHOOTER,
    MATCH3,
    "board = { rows = ['? * ? ?2 ? # @ ?', ' ? ! ? $ ? ?2 ?'], random_rows = 3, short_rows = true }\nrules.moves = 16\ngoal.rescue = true",
    "colours = 5\nboard = { columns = 14, max_rows = 16, random_rows = 7 }\nrules = { moves = 25, pressure = 'lower-ceiling' }\ngoal.collect = { blue = 18 }",
    "kind = 'match3'\ncolours = 5\nboard = { rows = ['? ? $ ? ? ? ?', '? ? ? ? #2 ? ?%'], random_rows = 5 }\nrules.moves = 10\ngoal.rescue = true",
    "kind = 'match3'\ncolours = 6\nboard = { columns = 12, random_rows = 12 }\nrules.moves = 8\ngoal.score = 2200",
];

fn wins(bot: Bot, text: &str) -> u32 {
    Playtest { bot, games: 400, seed: 3 }.run(&level(text)).wins()
}

#[test]
fn expert_beats_casual_beats_novice_beats_random() {
    for text in VARIED {
        let wins = [Bot::Random, Bot::Novice, Bot::Casual, Bot::Expert].map(|bot| wins(bot, text));
        assert!(wins.is_sorted_by(|weaker, stronger| weaker < stronger), "{wins:?} in {text}");
    }
}

#[test]
fn more_colours_or_fewer_moves_lower_the_win_rate() {
    let with_moves = |text: &str, moves: u32| format!("{text}rules.moves = {moves}");
    for (easier, harder) in [
        (SHOOTER.to_owned(), SHOOTER.replace("colours = 6", "colours = 7")),
        (MATCH3.to_owned(), MATCH3.replace("colours = 6", "colours = 7")),
        (with_moves(SHOOTER, 70), with_moves(SHOOTER, 50)),
        (with_moves(MATCH3, 20), with_moves(MATCH3, 15)),
    ] {
        assert!(wins(Bot::Casual, &easier) > wins(Bot::Casual, &harder) + 20, "{harder}");
    }
}

/// The shipped levels are tuned to these bots, so a change in how any of them plays must be seen.
#[test]
fn each_bot_plays_as_it_always_has() {
    let totals = |text| {
        Bot::ALL
            .iter()
            .map(move |&bot| Playtest { bot, games: 100, seed: 1 }.run(&level(text)))
            .map(|tally| (tally.wins(), tally.moves))
    };
    assert_eq!(totals(SHOOTER).collect::<Vec<_>>(), [(0, 698), (92, 5219), (85, 5949), (91, 5435), (98, 4329)]);
    assert_eq!(totals(MATCH3).collect::<Vec<_>>(), [(6, 3242), (56, 1996), (33, 2367), (47, 2150), (82, 1592)]);
}

#[test]
fn no_bot_sees_the_draws_to_come() {
    let shooter = "board.rows = ['R R G G B B Y', ' G . B . Y . R']\nrules.queue = 'G B'\nboard.incoming = 'HIDDEN'";
    let match3 =
        "kind = 'match3'\ncolours = 4\nboard.rows = ['R R G B Y', 'B Y R Y G', 'G B Y G G', 'Y G B B R', 'G Y R G B']";
    for (text, &bot) in [shooter, match3].into_iter().flat_map(|text| Bot::ALL.iter().map(move |bot| (text, bot))) {
        let choice = |seed, hidden| {
            suggest(&Game::new(level(&text.replace("HIDDEN", hidden)), seed), bot, &mut Dice::new(5, Stream::Bot(5)))
        };
        assert!((1..20).all(|seed| choice(seed, "B B B B B B B") == choice(0, "R R R R R R R")), "{bot}");
    }
}

#[test]
fn any_bots_game_is_the_one_it_counted_and_replays() {
    for (text, &bot) in VARIED.into_iter().flat_map(|text| Bot::ALL.iter().map(move |bot| (text, bot))) {
        let (level, playtest) = (level(text), Playtest { bot, games: 4, seed: 9 });
        for index in 0..4 {
            let (game, tally) = (playtest.game(&level, index), playtest.run_part(&level, index..index + 1, &|_| true));
            assert_eq!(tally.wins() == 1, game.progress().status == Status::Won);
            let replayed =
                Recording::read(&Recording::of(game.clone()).to_toml().unwrap()).unwrap().replay(|_, _, _| {}).unwrap();
            assert_eq!(replayed.game(None).progress(), game.progress());
        }
    }
}

#[test]
fn a_playtest_is_the_same_on_any_number_of_threads() {
    for level in VARIED.map(level) {
        let on = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let [one, five] = [1, 5]
            .map(|threads| on(threads).install(|| Playtest { bot: Bot::Casual, games: 150, seed: 2 }.run(&level)));
        assert_eq!(one, five);
    }
}

#[test]
fn a_playtest_plays_on_past_the_limit_and_gives_an_interval() {
    let tally = Playtest { bot: Bot::Casual, games: 400, seed: 2 }.run(&level(MATCH3));
    let (low, high) = tally.interval();
    assert!(tally.moves_for(0.95).unwrap() > 20 && tally.moves_needed.up_to(20) == tally.wins());
    assert!(low < tally.win_rate() && tally.win_rate() < high && (0.06..0.1).contains(&(high - low)));
}

/// The moves of the solver's win with one deal, and those that the best quarter of the expert's games keep within.
fn solver_and_expert(text: &str) -> (u64, u64) {
    let level = level(text);
    let (win, expert) = (solve(&level, 4).unwrap(), Playtest { bot: Bot::Expert, games: 100, seed: 1 }.run(&level));
    assert_eq!(win.progress().status, Status::Won);
    (win.progress().moves.into(), expert.moves_for(0.25).unwrap())
}

#[test]
fn the_solver_finds_shorter_wins_than_the_expert_in_all() {
    let (solved, played): (Vec<u64>, Vec<u64>) = VARIED.into_iter().map(solver_and_expert).unzip();
    assert!(solved.iter().sum::<u64>() < played.iter().sum(), "{solved:?} moves against {played:?}");
}

/// It falls short on the level that collects blue: see "Solve" in `docs/bots.md`.
#[test]
fn the_solver_wins_as_soon_as_the_best_quarter_of_the_experts_games_or_as_soon_as_its_deal_allows() {
    for text in VARIED.into_iter().filter(|text| !text.contains("goal.collect = { blue")) {
        let (solved, played) = solver_and_expert(text);
        let is_shortest = || {
            let sooner = Draft::read("test", text).with(Key::Moves, Some(Value::Number(solved as u32 - 1))).unwrap();
            Proof::thorough(sooner.level().unwrap(), 4).verdict == Verdict::Impossible
        };
        assert!(solved <= played || is_shortest(), "{solved} moves against {played} in {text}");
    }
}

#[test]
fn on_one_deal_the_solver_is_quicker_than_the_best_quarter_of_the_experts_games() {
    for text in VARIED {
        let (solved, played) = solver_and_expert(&format!("seed = 4\n{text}"));
        assert!(solved < played, "{solved} moves against {played} in {text}");
    }
}

#[test]
fn the_solver_finds_nothing_where_there_is_no_win() {
    assert!(solve(&level("board.rows = 'R G B Y R G'\nrules.moves = 1"), 1).is_none());
    assert!(solve(&level("kind = 'match3'\ncolours = 3\nboard.random_rows = 9\ngoal.score = 100000000"), 1).is_none());
}

#[test]
fn a_level_is_generated_even_if_its_target_leaves_few_deals_that_can_be_won() {
    let made = Recipe { columns: 4, rows: 6, win_rate: 0.1, ..Recipe::new(Kind::Match3, 19) }.generate().unwrap();
    assert_eq!(made.win.progress().status, Status::Won);
    assert_eq!(made.win.level(), made.draft.level().unwrap());
}

#[test]
fn tuning_comes_near_its_target_on_fresh_seeds_and_keeps_comments() {
    let tuning = |knob| Tuning {
        playtest: Playtest { bot: Bot::Casual, games: 600, seed: 0 },
        win_rate: 0.6,
        knob,
        sets_stars: false,
    };
    for text in [SHOOTER, MATCH3] {
        let tuned = tuning(Some(Knob::Moves)).run(&Draft::read("test", &format!("# Mine.\n{text}"))).unwrap();
        assert!((tuned.confirmed.win_rate() - 0.6).abs() < 0.08 && tuned.draft.text().starts_with("# Mine."));
        let Some(Stars::Moves([second, third])) = suggest_stars(tuned.draft.level().unwrap(), 300, 0) else { panic!() };
        assert!(second > third);
    }
    assert_eq!(tuning(Some(Knob::Misses)).run(&Draft::read("test", MATCH3)).err(), Some(TuneError::NoPressure));
}

#[test]
fn a_generated_level_is_sound_won_and_the_same_every_time() {
    for kind in [Kind::Shooter, Kind::Match3] {
        let [first, again, other] = [1, 1, 2].map(|seed| Recipe::new(kind, seed).generate().unwrap());
        assert!(first.draft.problems().is_empty() && first.win.progress().status == Status::Won);
        assert!((first.tally.win_rate() - 0.6).abs() < 0.08);
        assert!(first.draft.text() == again.draft.text() && first.draft.text() != other.draft.text());
    }
}

#[test]
fn each_opponent_beats_the_one_before() {
    /// About how long a shot is on the screen.
    const FLIGHT: f32 = 0.5;
    let board = level(include_str!("../../../assets/modes/versus.toml"));
    let computers: Vec<Computer> = Opponent::ALL.iter().copied().filter_map(Computer::of).collect();
    for pair in computers.windows(2) {
        let stronger_wins = (0..100).filter(|&seed| {
            let (mut contest, mut dice, mut due) =
                (Match::new(board.clone(), seed, false), Dice::new(seed, Stream::Bot(7)), [0.0; 2]);
            while contest.winner().is_none() {
                contest.start_next_round();
                let player = if due[0] <= due[1] { Player::Left } else { Player::Right };
                let Computer { bot, thinking } = pair[player as usize];
                due[player as usize] += thinking + FLIGHT;
                for played in suggest(contest.game(player), bot, &mut dice) {
                    contest.play(Stamp { tick: 0, player }, played).unwrap();
                }
            }
            contest.winner() == Some(Player::Right)
        });
        assert!(stronger_wins.count() > 60, "{pair:?}");
    }
}

fn rate(bot: Bot, text: &str) -> f64 {
    Playtest { bot, games: 1000, seed: 1 }.run(&level(text)).win_rate()
}

#[test]
fn the_casual_bot_hits_what_the_guide_shows_and_notices_what_is_obvious() {
    assert!(rate(Bot::Casual, &sample("bank")) > 0.85 && rate(Bot::Casual, &sample("obvious")) > 0.93);
}

#[test]
fn bank_shots_are_harder_with_less_of_a_guide() {
    let [full, short, none] =
        ["full", "short", "none"].map(|guide| rate(Bot::Casual, &format!("{}guide = '{guide}'", sample("bank"))));
    assert!(full > short + 0.1 && short > none + 0.05, "{full}, {short}, {none}");
}

#[test]
fn the_expert_sets_a_shot_up() {
    assert!(rate(Bot::Expert, &sample("puzzle-wide")) > 0.9);
}

#[test]
fn a_bot_that_plans_keeps_specials_to_combine_and_wins_more() {
    let text = include_str!("../../../assets/bots/expert.toml");
    let level =
        "kind = 'match3'\ncolours = 5\nboard.random_rows = 8\nrules.moves = 15\ngoal.collect = { red = 60, blue = 60 }";
    let [planning, not] = [text, &text.replace("planning = 1.0", "planning = 0.0")]
        .map(|text| rate(Bot::Custom(Skill::read(text).unwrap()), level));
    assert!(planning > not + 0.03, "{planning} against {not}");
}

#[test]
fn a_short_timer_costs_wins_and_a_long_one_does_not() {
    let with = |seconds: u32| rate(Bot::Casual, &sample("timer").replace("hurry = 1", &format!("hurry = {seconds}")));
    assert!(with(1) < with(0) - 0.15 && (with(30) - with(0)).abs() < 0.06);
}

#[test]
fn a_skill_file_that_is_wrong_says_how() {
    let casual = include_str!("../../../assets/bots/casual.toml");
    for (from, to, words) in [
        ("focus = 0.85", "focus = 85", "`focus` must be from 0 to 1"),
        ("focus = 0.85", "focus = nan", "`focus` must be from 0 to 1"),
        ("focus", "focuss", "unknown field `focuss`"),
        ("format = 1", "format = 2", "newer version"),
    ] {
        let error = Skill::read(&casual.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_stored_skill_of_format_1_opens() {
    assert_eq!(Skill::read(include_str!("stored/skill-1.toml")).unwrap().swapping, 0.5);
}

#[test]
fn tuning_leaves_a_puzzle_a_puzzle_and_says_when_no_limit_would_help() {
    let tuning = Tuning {
        playtest: Playtest { bot: Bot::Casual, games: 20, seed: 0 },
        win_rate: 0.6,
        knob: None,
        sets_stars: false,
    };
    let errors = ["puzzle", "deadend", "long"].map(|name| tuning.run(&Draft::read(name, &sample(name))).err());
    assert_eq!(errors, [TuneError::Puzzle(3), TuneError::Unreachable, TuneError::CutOff].map(Some));
}
