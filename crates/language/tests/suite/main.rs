//! The language from outside: text in; values, options and messages out.

mod catalogue;
