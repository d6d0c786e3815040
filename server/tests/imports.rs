//! No modules that lie side by side import each other in a circle, in any crate of the workspace.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;
use syn::{ItemMod, ItemUse, UseTree, Visibility};

/// A module's path from its crate's root.
type Module = Vec<String>;

/// The paths that one file names.
#[derive(Default)]
struct Mentions {
    paths: Vec<Vec<String>>,
    /// Each name that a `use` binds, with the path that it stands for.
    bound: BTreeMap<String, Vec<String>>,
}

impl Mentions {
    fn of(source: &str) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.visit_file(&syn::parse_file(source).unwrap());
        mentions
    }

    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.add_use(&with(&path.ident), &path.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Glob(_) => return self.paths.push(prefix.to_vec()),
            UseTree::Name(name) => (&name.ident, with(&name.ident)),
            UseTree::Rename(rename) => (&rename.rename, with(&rename.ident)),
        };
        self.bound.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }

    // Inline modules are tests, and `pub(in path)` imports nothing.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
    fn visit_visibility(&mut self, _: &Visibility) {}
}

struct Crate(BTreeMap<Module, Mentions>);

impl Crate {
    fn read(&mut self, folder: &Path, module: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let child = [module, &[name.to_owned()]].concat();
            match (name, path.extension()) {
                ("tests" | "main", _) => {}
                (_, None) => self.read(&path, &child),
                (_, Some(extension)) if extension == "rs" => {
                    let module = if matches!(name, "mod" | "lib") { module.to_vec() } else { child };
                    self.0.insert(module, Mentions::of(&fs::read_to_string(&path).unwrap()));
                }
                _ => {}
            }
        }
    }

    /// The module that defines what `path` names, following re-exports.
    fn resolve(&self, mut at: Module, path: &[String]) -> Module {
        for name in path {
            let child = [&at[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ => {
                    let bound = self.0.get(&at).and_then(|file| file.bound.get(name));
                    return bound
                        .filter(|bound| bound[0] != *name)
                        .map_or(at.clone(), |bound| self.resolve(at, bound));
                }
            }
        }
        at
    }

    /// The modules that can reach themselves through their siblings.
    fn circles(&self) -> BTreeSet<String> {
        let mut imports = BTreeSet::new();
        for (from, mentions) in &self.0 {
            for to in mentions.paths.iter().map(|path| self.resolve(from.clone(), path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(one, other)| one != other) {
                    imports.insert((from[..=fork].join("::"), to[..=fork].join("::")));
                }
            }
        }
        // What is left once everything that nothing imports, or that imports nothing, has been taken away.
        loop {
            let (from, to): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
            if from == to {
                return imports.iter().map(|(from, to)| format!("{from} -> {to}")).collect();
            }
            imports.retain(|import| to.contains(&import.0) && from.contains(&import.1));
        }
    }
}

#[test]
fn no_crate_has_an_import_circle() {
    let mut circles = BTreeMap::new();
    for name in ["shared", "client", "bot", "room", "tournament", "server"] {
        let mut modules = Crate(BTreeMap::new());
        modules.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &[]);
        assert!(modules.0.len() > 10, "{name} was not read");
        circles.insert(name, modules.circles());
    }
    assert!(circles.values().all(BTreeSet::is_empty), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_a_re_export_and_between_folders() {
    let circles = |last: &str| {
        let files = [("", "pub use a::inner::A;"), ("a", ""), ("a/inner", "use crate::{b::B};"), ("b", last)];
        let module = |path: &str| path.split('/').filter(|name| !name.is_empty()).map(String::from).collect();
        Crate(files.map(|(path, source)| (module(path), Mentions::of(source))).into()).circles()
    };
    assert_eq!(Vec::from_iter(circles("fn f(_: crate::A) {}")), ["a -> b", "b -> a"]);
    assert!(circles("fn f(_: std::fs::File) {}").is_empty());
}
