//! What the player, the report and the lab share in a browser: their colours, their way of making
//! elements, and the buttons that save a chart or a table.
//!
//! Every script is written as an ES module, so that the linter and the type checker can read it. A
//! page that works offline cannot import files, so [`one_script`] joins its modules.
//!
//! This crate is internal to `nqueens-harness`. Its items may change in any release.
#![forbid(unsafe_code)]

/// A script or a style sheet that is part of the program.
#[derive(Clone, Copy, Debug)]
pub struct Asset {
    /// Its place among the crates, such as `web/page/dom.js`. Modules import each other by it.
    pub path: &'static str,
    /// What it holds.
    pub text: &'static str,
}

/// The [`Asset`]s with these names in the `page` folder of the calling crate, which is in
/// `$folder`.
#[macro_export]
macro_rules! assets {
    ($folder:literal: $($name:literal),+ $(,)?) => {
        &[$($crate::Asset {
            path: concat!($folder, "/page/", $name),
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/page/", $name)),
        }),+]
    };
}

/// What every page begins with. Each module comes after those that it imports.
pub const SHARED: &[Asset] = assets!("web": "theme.css", "dom.js", "save.js");

/// The styles of charts and tables, and the buttons under them.
pub const EXHIBITS: &[Asset] = assets!("web": "exhibits.css", "exhibits.js");

/// The style sheets among `assets`, as one.
pub fn one_style(assets: &[&[Asset]]) -> String {
    with_extension(assets, ".css").collect()
}

/// The modules among `assets`, as one script. They must share no top-level name. A notebook may
/// hold many pages, so indents, blank lines and comments are left out.
pub fn one_script(assets: &[&[Asset]]) -> String {
    let mut script = String::new();
    for mut rest in with_extension(assets, ".js") {
        while !rest.is_empty() {
            let (line, later_lines) = rest.split_once('\n').unwrap_or((rest, ""));
            let line = line.trim();
            let after = |end| rest.split_once(end).map_or("", |(_, after)| after);
            rest = if line.starts_with("import ") {
                after(";")
            } else if line.starts_with("/*") {
                after("*/")
            } else {
                if !line.is_empty() && !line.starts_with("//") {
                    script.extend([line, "\n"]);
                }
                later_lines
            };
        }
    }
    script
}

fn with_extension(assets: &[&[Asset]], extension: &str) -> impl Iterator<Item = &'static str> {
    let all = assets.iter().copied().flatten();
    all.filter(move |asset| asset.path.ends_with(extension)).map(|asset| asset.text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_and_comments_go_and_the_code_beside_them_stays() {
        let text = "import {\n  a,\n} from './a.js';\n/**\n * Twice.\n */\nconst b =\n  \
                    /** @type {number} */ (a)\n  * 2;\n\n// The end.";
        let assets = [Asset { path: "b.js", text }, Asset { path: "b.css", text: "p {}" }];
        assert_eq!(one_script(&[&assets]), "const b =\n(a)\n* 2;\n");
        assert_eq!(one_style(&[&assets]), "p {}");
    }
}
