//! The links from a page to the others of its set.

use askama::Template;

use crate::picture::canvas::Font;

/// Another page in the same folder.
#[derive(Clone)]
pub struct Link {
    pub(super) name: String,
    pub(super) page: String,
}

impl Link {
    /// `page` is a file name, and stands in for a blank `name`.
    pub fn new(name: &str, page: &str) -> Self {
        Self { name: if name.trim().is_empty() { page } else { name }.into(), page: page.into() }
    }

    /// As much of the name as a few lines of a phone's third hold.
    fn short_name(&self) -> String {
        Font::new(1.0).fit(&self.name, 16.0)
    }
}

#[derive(Clone, Template)]
#[template(path = "links.html")]
pub struct SetLinks {
    pub index: &'static str,
    pub previous: Option<Link>,
    pub next: Option<Link>,
}

impl SetLinks {
    /// A page that was made with these links, once it is known which page comes `next`.
    pub fn add_next(&self, page: &str, next: Link) -> String {
        // A user's text is escaped, so nothing else in the page can match.
        page.replace(&self.to_string(), &Self { next: Some(next), ..self.clone() }.to_string())
    }
}
