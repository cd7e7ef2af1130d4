//! Access to the lists of items in a file.

use std::mem::take;

use syn::visit_mut::{self, VisitMut};
use syn::{File, Ident, Item, Stmt};

use crate::tokens::{mentions, spelling};

/// The name that an item declares.
pub fn name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Macro(item) => item.ident.as_ref(),
        Item::Mod(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        Item::Union(item) => Some(&item.ident),
        _ => None,
    }
}

pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| spelling(&last.ident)).unwrap_or_default()
}

/// Whether these attributes let code outside the program find an item.
pub fn is_exported(attributes: proc_macro2::TokenStream) -> bool {
    let words =
        ["no_mangle", "export_name", "link_section", "used", "global_allocator", "panic_handler"];
    mentions(attributes, &words)
}

/// Calls `edit` with the items of the file and of each module, and with each run of items in a
/// block, innermost first.
pub fn edit_lists(file: &mut File, mut edit: impl FnMut(&mut Vec<Item>)) {
    let mut lists = Lists(&mut edit);
    lists.visit_file_mut(file);
    lists.0(&mut file.items);
}

/// It is not generic, since all of syn's walk is compiled again for each type of visitor.
struct Lists<'a>(&'a mut dyn FnMut(&mut Vec<Item>));

impl VisitMut for Lists<'_> {
    fn visit_item_mod_mut(&mut self, module: &mut syn::ItemMod) {
        visit_mut::visit_item_mod_mut(self, module);
        if let Some((_, items)) = &mut module.content {
            self.0(items);
        }
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        visit_mut::visit_block_mut(self, block);
        let mut run = vec![];
        for stmt in take(&mut block.stmts).into_iter().map(Some).chain([None]) {
            if let Some(Stmt::Item(item)) = stmt {
                run.push(item);
                continue;
            }
            if !run.is_empty() {
                self.0(&mut run);
            }
            block.stmts.extend(run.drain(..).map(Stmt::Item).chain(stmt));
        }
    }
}
