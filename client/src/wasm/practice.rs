//! Practice for the page.
