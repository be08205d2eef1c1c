//! The project: its root, its settings, and how the user's paths map into it.

use std::path::{Component, Path, PathBuf};

use super::files;
use crate::plan::settings::Settings;
pub use crate::text::path::is_outside;
use crate::{Error, Result};

pub const SETTINGS_FILE: &str = "planc.toml";

/// The folder that an operation works in, with the settings of its `planc.toml`.
#[derive(Debug, Clone)]
pub struct Project {
    /// Absolute, with links resolved.
    pub root: PathBuf,
    pub(crate) settings: Settings,
    /// Where relative arguments are looked for first.
    working_folder: PathBuf,
    is_confined: bool,
    /// The root in the user's own checkout, where this is a lane.
    own_root: Option<PathBuf>,
}

impl Project {
    /// The project whose root is exactly `root`.
    pub fn at(root: &Path) -> Result<Self> {
        let root = real_folder(root)?;
        Self::open(root.clone(), root)
    }

    /// The nearest ancestor of `folder` with `planc.toml` or `.git`, else `folder` itself.
    pub fn around(folder: &Path) -> Result<Self> {
        let folder = real_folder(folder)?;
        Self::open(
            folder.ancestors().find(|ancestor| marks_a_root(ancestor)).unwrap_or(&folder).to_owned(),
            folder,
        )
    }

    /// Looks for relative arguments in `folder` before the root.
    pub fn working_in(self, folder: &Path) -> Result<Self> {
        Ok(Self { working_folder: real_folder(folder)?, ..self })
    }

    /// From now on, reading a file outside the root is refused even where the caller names it.
    #[must_use]
    pub fn confined(self) -> Self {
        Self { is_confined: true, ..self }
    }

    fn open(root: PathBuf, working_folder: PathBuf) -> Result<Self> {
        let settings = files::optional(files::read_text(&root.join(SETTINGS_FILE)))
            .and_then(|text| text.map_or_else(|| Ok(Settings::default()), |text| Settings::parse(&text)))
            .map_err(|error| error.in_file(SETTINGS_FILE))?;
        let project = Self { root, settings, working_folder, is_confined: false, own_root: None };
        let is_foreign = |folder: &&String| is_outside(&project.locate(&project.path(folder)));
        if let Some(folder) = project.settings.plans_dirs.iter().find(is_foreign) {
            let error =
                Error::refused(format!("plans_dirs names {folder}, which is outside the project root"));
            return Err(error
                .in_file(SETTINGS_FILE)
                .hint("Remove it, and name that folder on the command line."));
        }
        Ok(project)
    }

    /// The name of a path that the user gave: relative to the root where it lies inside, else absolute.
    /// A spec's folder stands for its `tasks.md`, as `status` prints it.
    pub fn locate(&self, argument: &Path) -> String {
        let name = self.locate_folder(argument);
        let is_its_plan = |inner: &String| {
            let is_a_plans_name =
                inner.ends_with("tasks.md") || crate::plan::tasks::formats::of(inner).is_some();
            !name.is_empty() && is_a_plans_name && self.path(inner).exists()
        };
        let inner = ["tasks.md", "tasks", "plan.md"].map(|inner| crate::text::path::join(&name, inner));
        inner.into_iter().find(is_its_plan).unwrap_or_else(|| name.clone())
    }

    /// The same where a folder is meant as a folder.
    pub(crate) fn locate_folder(&self, argument: &Path) -> String {
        let nearby = self.working_folder.join(argument);
        let from_root = self.root.join(argument);
        self.name_of(&resolve_folders(if nearby.exists() || !from_root.exists() {
            &nearby
        } else {
            &from_root
        }))
    }

    /// False where the root is merely the folder in which planc was started.
    pub(crate) fn is_marked(&self) -> bool {
        marks_a_root(&self.root)
    }

    /// The user's own checkout.
    pub(crate) fn tree(&self) -> super::tree::Tree {
        super::tree::Tree::at(self.root.clone())
    }

    /// The same project, with the same settings, in another checkout whose top is `top`.
    pub(crate) fn in_checkout(&self, top: &Path) -> Result<Self> {
        let inner = self.git_top().and_then(|own| self.root.strip_prefix(own).ok()).unwrap_or(Path::new(""));
        let root = real_folder(&top.join(inner))?;
        Ok(Self { working_folder: root.clone(), root, own_root: Some(self.root.clone()), ..self.clone() })
    }

    /// The same project in the checkout from which [`Self::in_checkout`] led here.
    pub(crate) fn in_own_checkout(&self) -> Self {
        Self { root: self.own_root.as_ref().unwrap_or(&self.root).clone(), own_root: None, ..self.clone() }
    }

    pub(crate) fn is_in_git(&self) -> bool {
        self.git_top().is_some()
    }

    /// The top of the working tree, which may lie above the root.
    pub(crate) fn git_top(&self) -> Option<&Path> {
        self.root.ancestors().find(|folder| folder.join(".git").exists())
    }

    pub(crate) fn name_of(&self, absolute: &Path) -> String {
        absolute.strip_prefix(&self.root).unwrap_or(absolute).to_string_lossy().into_owned()
    }

    /// The absolute path of a name from [`Self::locate`].
    pub fn path(&self, name: &str) -> PathBuf {
        if name.is_empty() { self.root.clone() } else { self.root.join(name) }
    }

    /// Refuses a name in the project that leads out of it, or into `.git`: a cloned repository chooses its
    /// links. Only the user can name a place outside, and [`Self::locate`] makes such a name absolute.
    pub(crate) fn check_inside(&self, name: &str) -> Result<()> {
        let is_inside = |real: &Path| {
            real.strip_prefix(&self.root).is_ok_and(|inner| !inner.iter().any(|part| part == ".git"))
        };
        // Resolving a path takes a call for each of its folders.
        let path = self.path(name);
        let is_real = !name.contains("..") && super::platform::is_free_of_links(&path);
        let is_allowed = match if is_real { Ok(path) } else { path.canonicalize() } {
            _ if is_outside(name) => !self.is_confined,
            Ok(real) => is_inside(&real),
            Err(_) => true,
        };
        let error = Error::refused("the path leaves the project root, or enters .git");
        is_allowed
            .ok_or_else(|| error.in_file(name).hint("To read what a link points at, name that instead."))
    }

    pub(crate) fn read_text(&self, name: &str) -> Result<String> {
        self.check_inside(name)?;
        files::read_text(&self.path(name)).map_err(|error| error.in_file(name))
    }

    /// The name and the text of a file that the user gave, where `-` is stdin.
    pub(crate) fn read_given(&self, file: &Path) -> Result<(String, String)> {
        if file == "-" {
            return files::read_stdin().map(|text| ("stdin".to_owned(), text));
        }
        let name = self.locate(file);
        self.read_text(&name).map(|text| (name, text))
    }

    /// `None` where there is no such file.
    pub(crate) fn read_optional(&self, name: &str) -> Result<Option<String>> {
        files::optional(self.read_text(name))
    }
}

fn marks_a_root(folder: &Path) -> bool {
    folder.join(".git").exists() || folder.join(SETTINGS_FILE).exists()
}

fn real_folder(folder: &Path) -> Result<PathBuf> {
    let opened = folder.join(".").canonicalize();
    opened.map_err(|cause| Error::io("open the folder", &cause).in_file(folder.to_string_lossy()))
}

/// Resolves `..` and linked folders, but keeps a linked file's own name: git knows it by that.
fn resolve_folders(path: &Path) -> PathBuf {
    match (path.parent(), path.components().next_back()) {
        _ if path.is_dir() => path.canonicalize().unwrap_or_else(|_| path.to_owned()),
        (Some(parent), Some(Component::Normal(name))) => resolve_folders(parent).join(name),
        _ => path.to_owned(),
    }
}
