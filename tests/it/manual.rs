//! The manual that the Help menu opens.

use curtaincall::internals::export::manual;

use crate::architecture::files_in;
use crate::support::Folder;

#[test]
fn every_link_and_picture_of_the_manual_is_there_with_no_network() {
    let folder = Folder::new();
    let first_page = manual::write(&folder.path("manual")).unwrap();
    let mut checked = 0;
    for path in files_in(first_page.parent().unwrap())
        .iter()
        .filter(|path| path.extension().is_some_and(|it| it == "html"))
    {
        let page = std::fs::read_to_string(path).unwrap();
        let links = page.split("href=\"").skip(1).filter(|link| !link.starts_with("https://"));
        for link in
            links.chain(page.split("src=\"").skip(1)).map(|rest| rest.split('"').next().unwrap())
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            assert!(target.is_file(), "{} links to {link}", path.display());
            let has_anchor =
                || std::fs::read_to_string(&target).unwrap().contains(&format!("id=\"{anchor}\""));
            assert!(anchor.is_empty() || has_anchor(), "{} links to {link}", path.display());
            checked += 1;
        }
    }
    assert!(checked > 100);
}
