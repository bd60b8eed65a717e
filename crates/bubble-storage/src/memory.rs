//! Files that last only as long as the program.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::ops::Bound::{Excluded, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::names::folder_of;
use crate::storage::{Entry, FileKind, Lock, Storage};

#[derive(Clone, Debug)]
enum Node {
    File(Arc<[u8]>),
    Folder,
}

impl Node {
    fn kind(&self) -> FileKind {
        match self {
            Self::File(_) => FileKind::File,
            Self::Folder => FileKind::Folder,
        }
    }
}

#[derive(Debug, Default)]
pub struct Memory {
    nodes: Mutex<BTreeMap<PathBuf, Node>>,
    locks: Mutex<BTreeMap<PathBuf, Weak<()>>>,
}

impl Memory {
    /// With some files, and the folders that hold them.
    pub fn with_files(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> Self {
        let memory = Self::default();
        for (path, bytes) in files {
            let path = path.as_ref();
            let mut nodes = memory.nodes();
            nodes.extend(folder_of(path).ancestors().map(|folder| (folder.to_owned(), Node::Folder)));
            nodes.insert(path.to_owned(), Node::File(bytes.as_ref().into()));
        }
        memory
    }

    /// Every file as it is now.
    pub fn files(&self) -> BTreeMap<PathBuf, Arc<[u8]>> {
        let file = |(path, node): (&PathBuf, &Node)| match node {
            Node::File(bytes) => Some((path.clone(), bytes.clone())),
            Node::Folder => None,
        };
        self.nodes().iter().filter_map(file).collect()
    }

    fn nodes(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Node>> {
        self.nodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// All that a folder holds, however deep.
    fn within(&self, folder: &Path) -> Vec<(PathBuf, Node)> {
        let nodes = self.nodes();
        let later = nodes.range::<Path, _>((Excluded(folder), Unbounded));
        later
            .take_while(|(path, _)| path.starts_with(folder))
            .map(|(path, node)| (path.clone(), node.clone()))
            .collect()
    }

    fn check_room(&self, path: &Path) -> io::Result<()> {
        self.is_folder(folder_of(path)).ok_or(ErrorKind::NotFound)?;
        Ok((!self.is_folder(path)).ok_or(ErrorKind::IsADirectory)?)
    }
}

impl Storage for Memory {
    fn read(&self, path: &Path, most: usize) -> io::Result<Vec<u8>> {
        match self.nodes().get(path).ok_or(ErrorKind::NotFound)? {
            Node::File(bytes) => Ok(bytes[..bytes.len().min(most)].to_vec()),
            Node::Folder => Err(ErrorKind::IsADirectory.into()),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Entry>> {
        self.is_folder(folder).ok_or(ErrorKind::NotFound)?;
        let children = self.within(folder).into_iter().filter(|(path, _)| path.parent() == Some(folder));
        Ok(children.map(|(path, node)| Entry { path, kind: node.kind(), is_link: false }).collect())
    }

    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.nodes().get(path).map(Node::kind)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.check_room(path)?;
        self.nodes().insert(path.to_owned(), Node::File(bytes.into()));
        Ok(())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        for folder in folder.ancestors() {
            let kind = self.nodes().entry(folder.to_owned()).or_insert(Node::Folder).kind();
            (kind == FileKind::Folder).ok_or(ErrorKind::NotADirectory)?;
        }
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.check_room(to)?;
        let inner = self.within(from);
        let mut nodes = self.nodes();
        let node = nodes.remove(from).ok_or(ErrorKind::NotFound)?;
        nodes.insert(to.to_owned(), node);
        for (path, node) in inner {
            nodes.remove(&path);
            nodes.insert(to.join(path.trim_prefix(from)), node);
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.within(path).is_empty().ok_or(ErrorKind::DirectoryNotEmpty)?;
        self.nodes().remove(path).ok_or(ErrorKind::NotFound)?;
        Ok(())
    }

    fn try_lock(&self, path: &Path) -> io::Result<Lock> {
        let mut locks = self.locks.lock().unwrap_or_else(PoisonError::into_inner);
        let holder = locks.entry(path.to_owned()).or_default();
        (holder.strong_count() == 0).ok_or(ErrorKind::WouldBlock)?;
        let held = Arc::new(());
        *holder = Arc::downgrade(&held);
        Ok(Lock(Box::new(held)))
    }
}
