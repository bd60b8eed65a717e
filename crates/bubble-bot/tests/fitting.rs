//! Fitting a bot to players who are nothing like the bots. `benches/fit.rs` measures it more closely.

#[path = "support/people.rs"]
mod people;

use bubble_bot::{Bot, Fit, NoMoves, Observed, Skill};
use bubble_model::{Game, Kind};

use crate::people::{Person, campaign, error};

#[test]
fn from_40_games_it_predicts_each_player_on_unseen_levels_within_10_points() {
    let every_fifth = |first: usize| campaign().into_iter().skip(first).step_by(5).collect::<Vec<_>>();
    let (seen, unseen) = (every_fifth(0), every_fifth(2));
    for person in [Person::Careless, Person::ShortSighted, Person::Shaky, Person::Banker, Person::Bottom] {
        let (fit, rates) = (person.fitted(&seen, 0), person.win_rates(&unseen, 200));
        let [fitted, casual] = [Bot::Custom(fit.skill), Bot::Casual].map(|bot| error(bot, &unseen, &rates));
        assert!(fitted < 10.0 && fitted < casual, "{person:?}: {fitted:.1} against {casual:.1}");
        assert!(fit.warnings.is_empty() && fit.held_out.is_some_and(|held_out| held_out.levels == seen.len()));
        assert_eq!(Skill::read(&fit.skill.to_toml()).unwrap(), fit.skill);
    }
}

fn a_few_games() -> Vec<Observed> {
    let level = campaign().into_iter().find(|level| level.kind() == Kind::Shooter).unwrap();
    Person::ALL.map(|person| Observed::of(&person.play(&level, 1))).into()
}

#[test]
fn it_says_when_there_is_too_little_data() {
    let games = a_few_games();
    let fit = Fit::to(&[&games[0], &games[1]]).unwrap();
    assert!(
        fit.warnings[0].contains("too little data")
            && fit.warnings[1].contains("no match-3 games")
            && fit.held_out.is_none()
    );
    assert_eq!(Fit::to(&[&Observed::of(&Game::new(games[0].level.clone(), 1))]).err(), Some(NoMoves));
}

#[test]
fn it_takes_peoples_pace_and_does_not_learn_from_hints() {
    let game = a_few_games().remove(1);
    let hinted = Observed { thinking: vec![1700; 9], hints: (0..300).collect(), ..game.clone() };
    let [own, hinted] = [game, hinted].map(|game| Fit::to(&[&game]).unwrap().skill);
    let casual = Bot::Casual.skill().unwrap();
    assert!(own.thinking_seconds == casual.thinking_seconds && own.wild_shots + own.careless_shots > 0.0);
    assert!(hinted.thinking_seconds == 2.0 && hinted.swapping == casual.swapping);
}
