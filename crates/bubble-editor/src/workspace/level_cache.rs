//! What has been read of the levels that are not open: for their cards, and for their ids.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bubble_model::Draft;
use bubble_storage::{Pack, Storage};

pub(super) struct LevelCache {
    storage: Arc<dyn Storage>,
    /// By path. Text is hashed far sooner than a path's parts are.
    files: RefCell<HashMap<OsString, Cached>>,
    /// The last search for an id, which is asked for in every frame.
    last_search: RefCell<Option<Search>>,
}

struct Cached {
    /// `None` if the file cannot hold an `id`, and so need not be parsed to find one.
    text_with_id: Option<String>,
    draft: Option<Arc<Draft>>,
}

struct Search {
    id: String,
    except: PathBuf,
    found: Option<PathBuf>,
}

impl LevelCache {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        Self { storage, files: RefCell::default(), last_search: RefCell::default() }
    }

    pub fn forget(&self, has_changed: impl Fn(&Path) -> bool) {
        self.files.borrow_mut().retain(|path, _| !has_changed(Path::new(path)));
        self.last_search.take();
    }

    pub fn draft(&self, path: &Path) -> Arc<Draft> {
        self.with(path, |cached| cached.draft.get_or_insert_with(|| self.storage.draft(path).into()).clone())
    }

    /// Another saved level that has this `id`: among some `levels`, or else in the same folder's pack.
    pub fn other_with_id(&self, id: &str, except: &Path, levels: Option<&[PathBuf]>) -> Option<PathBuf> {
        if let Some(last) = self.last_search.borrow().as_ref().filter(|last| last.id == id && last.except == except) {
            return last.found.clone();
        }
        let search =
            |levels: &[PathBuf]| levels.iter().find(|&level| self.has_id(level, id) && level != except).cloned();
        let found = match levels {
            Some(levels) => search(levels),
            None => {
                let pack = except.parent().map(|folder| Pack::open(self.storage.as_ref(), folder));
                pack.filter(|pack| pack.levels.iter().any(|level| level == except))
                    .and_then(|pack| search(&pack.levels))
            }
        };
        self.last_search.replace(Some(Search { id: id.to_owned(), except: except.to_owned(), found: found.clone() }));
        found
    }

    fn has_id(&self, path: &Path, id: &str) -> bool {
        // An escape could spell anything.
        let may_say = |text: &String| text.contains(id) || text.contains('\\');
        let may_have = path.file_stem().is_some_and(|stem| stem == id)
            || self.with(path, |cached| cached.text_with_id.as_ref().is_some_and(may_say));
        may_have && self.draft(path).level().is_some_and(|level| level.id == id)
    }

    fn with<T>(&self, path: &Path, look: impl FnOnce(&mut Cached) -> T) -> T {
        let mut files = self.files.borrow_mut();
        if let Some(cached) = files.get_mut(path.as_os_str()) {
            return look(cached);
        }
        let has_word_id = |text: &String| text.split(|letter: char| !letter.is_alphanumeric()).any(|word| word == "id");
        let cached = Cached { text_with_id: self.storage.read_level(path).ok().filter(has_word_id), draft: None };
        look(files.entry(path.into()).or_insert(cached))
    }
}
