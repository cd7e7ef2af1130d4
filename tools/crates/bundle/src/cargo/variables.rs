//! The variables that Cargo sets for one crate, from what `cargo metadata` prints of its package.

use cargo_metadata::{Package, Target};
use serde_json::Value;

use crate::project::Variables;

/// Cargo gives each of these fields as `CARGO_PKG_` and its name in capitals.
const FIELDS: [&str; 10] = [
    "authors",
    "description",
    "homepage",
    "license",
    "license_file",
    "name",
    "readme",
    "repository",
    "rust_version",
    "version",
];

/// `printed` is the package's JSON. Only that keeps Cargo's spelling: `Package` has 1.70.0 for a
/// `rust-version` of 1.70.
pub fn of(package: &Package, printed: &Value, target: &Target, is_primary: bool) -> Variables {
    let mut variables = Variables::new();
    let mut set = |name: &str, value: String| variables.insert(name.to_owned(), Some(value));
    for field in FIELDS {
        set(&format!("CARGO_PKG_{}", field.to_uppercase()), as_variable(&printed[field]));
    }
    set("CARGO_PKG_VERSION_MAJOR", package.version.major.to_string());
    set("CARGO_PKG_VERSION_MINOR", package.version.minor.to_string());
    set("CARGO_PKG_VERSION_PATCH", package.version.patch.to_string());
    set("CARGO_PKG_VERSION_PRE", package.version.pre.to_string());
    set("CARGO_CRATE_NAME", target.name.replace('-', "_"));
    set("CARGO_MANIFEST_PATH", package.manifest_path.to_string());

    let folder = package.manifest_path.parent().map(ToString::to_string);
    let binary = if target.is_bin() { Some(target.name.clone()) } else { None };
    let primary = if is_primary { Some("1".to_owned()) } else { None };
    variables.insert("CARGO_MANIFEST_DIR".to_owned(), folder);
    variables.insert("CARGO_BIN_NAME".to_owned(), binary);
    variables.insert("CARGO_PRIMARY_PACKAGE".to_owned(), primary);
    variables
}

/// Cargo joins a list with colons, and gives a missing field as an empty text.
fn as_variable(field: &Value) -> String {
    match field {
        Value::Array(items) => items.iter().map(as_variable).collect::<Vec<_>>().join(":"),
        _ => field.as_str().unwrap_or_default().to_owned(),
    }
}
