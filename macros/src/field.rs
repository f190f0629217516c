//! A named value that crosses: a struct's field, or a method's parameter.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Expr, LitStr, Result, Type};

pub struct Field {
    /// As JavaScript spells it.
    name: String,
    pub ty: Type,
    shape: Option<Expr>,
    pub is_skipped: bool,
}

pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.filter(|word| !word.is_empty()).fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}

impl Field {
    pub fn new(name: &str, ty: Type, attributes: &[Attribute]) -> Result<Self> {
        let mut field = Self { name: camel_case(name), ty, shape: None, is_skipped: false };
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("flat")) {
            attribute.parse_nested_meta(|meta| {
                match meta.path.require_ident()?.to_string().as_str() {
                    "name" => field.name = meta.value()?.parse::<LitStr>()?.value(),
                    "shape" => field.shape = Some(meta.value()?.parse()?),
                    "skip" => field.is_skipped = true,
                    _ => return Err(meta.error("expected name, shape or skip")),
                }
                Ok(())
            })?;
        }
        Ok(field)
    }
}

/// A constant list of `flat::Field`.
pub fn describe<'a>(fields: impl IntoIterator<Item = &'a Field>) -> TokenStream {
    let fields = fields.into_iter().map(|Field { name, ty, shape, .. }| {
        let shape = match shape {
            Some(shape) => quote!({ use crate::base::flat::Shape::*; #shape }),
            None => quote!(<#ty as crate::base::flat::Flat>::SHAPE),
        };
        quote!(crate::base::flat::Field { name: #name, shape: #shape })
    });
    quote!(&[#(#fields),*])
}

/// For each field, the expression for the part of `registers` that starts with its own.
pub fn registers_of<'a>(fields: impl IntoIterator<Item = &'a Field>) -> Vec<TokenStream> {
    let mut start = quote!(0);
    let mut next = |Field { ty, .. }: &Field| {
        let part = quote!(&registers[#start..]);
        start.extend(quote!(+ <#ty as crate::base::flat::Flat>::SPAN));
        part
    };
    fields.into_iter().map(&mut next).collect()
}
