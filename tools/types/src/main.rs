//! Prints the TypeScript declarations of all that crosses to JavaScript, so that a renamed field fails the type check.

use std::any::TypeId;
use std::collections::BTreeMap;

use margin_lab::{Fault, Formulation, Frame, Kernel, SlabSettings, Status, examples, figure, lab, table};
use ts_rs::{Config, TS, TypeVisitor};

/// The types that were visited and all that they use, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, (TypeId, String)>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like have no declaration, and so no file of their own.
        if T::output_path().is_none() {
            return;
        }
        let (config, id) = (Config::new(), TypeId::of::<T::WithoutGenerics>());
        let text = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(T::ident(&config), (id, text)) {
            Some((other, _)) => assert!(other == id, "two types are named {}", T::ident(&config)),
            None => T::visit_dependencies(self),
        }
    }
}

fn main() {
    let mut all = Declarations::default();
    all.visit::<Fault>();
    all.visit::<Formulation>();
    all.visit::<Frame>();
    all.visit::<Kernel>();
    all.visit::<SlabSettings>();
    all.visit::<Status>();
    all.visit::<examples::ExampleCard>();
    all.visit::<figure::chart::Chart>();
    all.visit::<figure::Layer>();
    all.visit::<figure::Lift>();
    all.visit::<figure::Look>();
    all.visit::<lab::Report>();
    all.visit::<lab::Request>();
    all.visit::<lab::Unfinished>();
    all.visit::<table::Preview>();
    println!("// Generated from Rust by tools/types.");
    all.0.values().for_each(|(_, text)| println!("\n{text}"));
}
