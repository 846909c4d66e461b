//! Text to a tree of statements. Nothing here knows what a name means.

pub mod ast;
mod expression;
mod lexer;
mod parser;
mod statement;
mod token;

use std::sync::Arc;

use crate::{Result, Source};
use parser::Parser;

pub fn parse_file(source: &Arc<Source>) -> Result<Vec<ast::Statement>> {
    Parser::new(source, lexer::lex(source, true)?).file()
}

/// An expression that stands alone, as on the command line.
pub fn parse_expression(source: &Arc<Source>) -> Result<ast::Node> {
    let mut parser = Parser::new(source, lexer::lex(source, false)?);
    let node = parser.expression()?;
    parser.expect(token::Kind::End, "an operator or the end of the expression")?;
    Ok(node)
}
