//! What a window is given to draw, as images are made and let go of.

use std::collections::HashMap;

use bubble_model::{Colour, Draft, Game};
use bubble_storage::{Inline, WorkerThread};
use bubble_view::{
    Art, Atlas, Caption, Image, PageId, Pixmap, Playfield, Quad, Readiness, Rect, Scene, Text, Textures, backdrop,
};
use glam::{UVec2, Vec2, uvec2, vec2};

const SIZE: Vec2 = vec2(640.0, 480.0);
const PLACE: Rect = Rect { min: vec2(10.0, 10.0), size: vec2(120.0, 40.0) };

#[derive(Default)]
struct Sizes(HashMap<PageId, UVec2>);

impl Textures for Sizes {
    fn create(&mut self, page: PageId, pixels: &Pixmap) {
        self.0.insert(page, uvec2(pixels.width(), pixels.height()));
    }

    fn write(&mut self, page: PageId, at: UVec2, pixels: &Pixmap) {
        assert!((at + uvec2(pixels.width(), pixels.height())).cmple(self.0[&page]).all());
    }

    fn free(&mut self, page: PageId) {
        assert!(self.0.remove(&page).is_some());
    }
}

/// Its frames are far enough apart for each to have what the one before ordered.
struct Window {
    atlas: Atlas,
    pages: Sizes,
}

impl Window {
    fn frame(&mut self, scene: &Scene) -> (Vec<Quad>, Readiness) {
        self.atlas.wait();
        self.atlas.begin_frame(scene.size, &mut self.pages);
        let quads = self.atlas.arrange(scene);
        assert!(quads.iter().all(|quad| self.pages.0.contains_key(&quad.page)));
        (quads, self.atlas.end_frame())
    }

    fn showing(scene: &Scene) -> (Self, Vec<Quad>) {
        let mut window = Self { atlas: Atlas::new(WorkerThread::spawn).preparing(scene), pages: Sizes::default() };
        let (quads, readiness) = window.frame(scene);
        assert_eq!(readiness, Readiness::Whole);
        (window, quads)
    }
}

fn scene_of(image: impl Into<Image>, rect: Rect) -> Scene {
    let mut scene = Scene::new(SIZE);
    scene.add(image, rect);
    scene
}

#[test]
fn a_new_image_is_left_out_of_one_frame_and_hides_nothing() {
    let mut scene = scene_of(Art::Star, PLACE);
    let (mut window, star) = Window::showing(&scene);
    scene.add(Art::Bomb, PLACE);
    assert_eq!(window.frame(&scene), (star, Readiness::WithGaps));
    let (quads, readiness) = window.frame(&scene);
    assert_eq!((quads.len(), readiness), (2, Readiness::Whole));
}

#[test]
fn a_score_that_changes_in_every_frame_is_one_frame_behind() {
    let score = |digits: usize| scene_of(Text::new("8".repeat(digits), 20.0), PLACE);
    let (mut window, _) = Window::showing(&score(1));
    for digits in 2..6 {
        let (quads, readiness) = window.frame(&score(digits));
        assert_eq!(
            (quads[0].size, readiness),
            (Window::showing(&score(digits - 1)).1[0].size, Readiness::WithStandIns)
        );
    }
}

#[test]
fn an_image_at_a_new_size_is_stretched_until_it_is_sharp() {
    let (mut window, small) = Window::showing(&scene_of(Art::Star, PLACE));
    let large = Rect::new(300.0, 200.0, 240.0, 80.0);
    let [stretched, sharp] = [(); 2].map(|()| window.frame(&scene_of(Art::Star, large)).0[0]);
    assert_eq!((stretched.source, stretched.centre, stretched.size), (small[0].source, large.centre(), large.size));
    assert_eq!((sharp.source.size, sharp.size), (2.0 * small[0].source.size, large.size));
}

#[test]
fn words_with_no_ink_are_not_waited_for_again() {
    Window::showing(&scene_of(Text::new(" ", 20.0), PLACE));
}

#[test]
fn more_than_a_page_holds_is_still_one_batch_and_nothing_goes_missing() {
    let mut scene = scene_of(Art::Star, PLACE);
    let (mut window, _) = Window::showing(&scene);
    for side in 300..330 {
        scene.add(Art::Bubble(Colour::Red), Rect::of_size(Vec2::splat(side as f32)));
        let (quads, _) = window.frame(&scene);
        assert!(side == 300 || quads.len() == scene.sprites.len());
        assert!(quads.iter().all(|quad| quad.page == quads[0].page));
    }
}

#[test]
fn textures_stay_few_over_10_000_frames_of_new_words_and_100_resizes() {
    let level = Draft::read("test", "board.rows = '. . R R . .'").level().unwrap().clone();
    let mut game = Game::new(level, 1);
    let mut playfield = Playfield::new(&game, Some(Caption::default()), Rect::default());
    playfield.show_turn(game.play(game.parse_move("0").unwrap()).unwrap(), &game);
    let mut window = Window { atlas: Atlas::new(|| Inline), pages: Sizes::default() };
    for frame in 0..10_000 {
        let mut scene = Scene::new(SIZE - (frame / 100) as f32);
        playfield.area = scene.area();
        playfield.update(0.016);
        backdrop::draw(&mut scene, Default::default(), 0.0);
        playfield.draw(&mut scene);
        scene.add(Text::new(frame.to_string(), 14.0), Rect::new(0.0, 0.0, 90.0, 20.0));
        let batches = window.frame(&scene).0.chunk_by(|a, b| a.page == b.page).count();
        let pixels: u32 = window.pages.0.values().map(|size| size.element_product()).sum();
        assert!(batches <= 2 && pixels < 2_000_000, "frame {frame}: {batches} batches, {pixels} pixels");
    }
    assert!(playfield.rows().is_empty(), "most of those frames were of a cleared board");
}

#[test]
fn an_emoji_is_drawn() {
    let mut scene = Scene::new(glam::vec2(60.0, 60.0));
    scene.add(bubble_view::Text::new("🎃", 40.0), scene.area());
    let picture = bubble_view::Painter::default().flatten(&scene).unwrap();
    // A box, for a missing letter, has far less ink.
    assert!(picture.pixels().iter().filter(|pixel| pixel.alpha() > 200).count() > 600);
}
