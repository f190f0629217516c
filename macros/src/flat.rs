//! `#[derive(Flat)]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DataEnum, DeriveInput, Error, Fields, Member, Result};

use crate::field::{Field, describe, registers_of};

/// The bodies of the two traits' implementations.
struct Parts {
    shape: TokenStream,
    write: TokenStream,
    argument: TokenStream,
}

pub fn expand(item: &DeriveInput) -> Result<TokenStream> {
    let (ident, name) = (&item.ident, item.ident.to_string());
    let Parts { shape, write, argument } = match &item.data {
        Data::Struct(data) => of_struct(&name, &data.fields)?,
        Data::Enum(data) => of_enum(&name, data)?,
        Data::Union(_) => return Err(Error::new_spanned(ident, "a union cannot be flat")),
    };
    let (generics, lifetime) = (&item.generics, item.generics.lifetimes().next());
    let lifetime = lifetime.map_or(quote!('a), |declared| quote!(#declared));
    let is_result = item.attrs.iter().any(|attribute| attribute.path().is_ident("flat"));
    let argument = (!is_result)
        .then(|| quote!(impl<#lifetime> crate::base::flat::Argument<#lifetime> for #ident #generics { #argument }));
    // Where a result's variant is known, it is then a few stores.
    let inline = (is_result && matches!(item.data, Data::Enum(_))).then(|| quote!(#[inline(always)]));
    Ok(quote! {
        impl #generics crate::base::flat::Flat for #ident #generics {
            const SHAPE: crate::base::flat::Shape = #shape;

            #inline
            fn put(&self, out: &mut impl crate::base::flat::Sink) {
                #write
            }
        }
        #argument
    })
}

fn crossing(fields: &Fields) -> Result<Vec<(Member, Field)>> {
    let mut crossing = Vec::new();
    for (member, field) in fields.members().zip(fields) {
        let name = quote!(#member).to_string();
        crossing.push((member, Field::new(&name, field.ty.clone(), &field.attrs)?));
    }
    crossing.retain(|(_, field)| !field.is_skipped);
    Ok(crossing)
}

fn of_struct(name: &str, fields: &Fields) -> Result<Parts> {
    let (members, fields): (Vec<_>, Vec<_>) = crossing(fields)?.into_iter().unzip();
    let (described, registers) = (describe(&fields), registers_of(&fields));
    Ok(Parts {
        shape: quote!(crate::base::flat::Shape::Record(#name, #described)),
        write: quote!(#(crate::base::flat::Flat::put(&self.#members, out);)*),
        argument: quote! {
            #[inline(always)]
            fn take(registers: &[f64], arguments: &'a crate::base::flat::Arguments) -> Self {
                let mut value = Self::default();
                crate::base::flat::Argument::update(&mut value, registers, arguments);
                value
            }

            fn update(&mut self, registers: &[f64], arguments: &'a crate::base::flat::Arguments) {
                // One check of the length in place of one for each field.
                let registers = &registers[..<Self as crate::base::flat::Flat>::SPAN];
                #(crate::base::flat::Argument::update(&mut self.#members, #registers, arguments);)*
            }
        },
    })
}

/// The variant's number, and then its fields. Registers that it leaves over hold nothing.
fn of_enum(name: &str, data: &DataEnum) -> Result<Parts> {
    let (mut shapes, mut writes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
    for (number, variant) in data.variants.iter().enumerate() {
        let (members, fields): (Vec<_>, Vec<_>) = crossing(&variant.fields)?.into_iter().unzip();
        let (ident, described, registers) = (&variant.ident, describe(&fields), registers_of(&fields));
        let (variant_name, types) = (ident.to_string(), fields.iter().map(|field| &field.ty));
        let values: Vec<_> = members.iter().map(|member| format_ident!("field_{}", member)).collect();
        shapes.push(quote! {
            crate::base::flat::Field { name: #variant_name, shape: crate::base::flat::Shape::Record("", #described) }
        });
        writes.push(quote! {
            Self::#ident { #(#members: #values),* } => {
                out.number(#number as f64);
                #(crate::base::flat::Flat::put(#values, out);)*
                1 #(+ <#types as crate::base::flat::Flat>::SPAN)*
            }
        });
        // Like every other number that is out of range, a wrong one must not trap.
        let pattern = if number + 1 == data.variants.len() { quote!(_) } else { quote!(#number) };
        reads.push(quote! {
            #pattern => Self::#ident { #(#members: crate::base::flat::Argument::take(#registers, arguments)),* },
        });
    }
    Ok(Parts {
        shape: quote!(crate::base::flat::Shape::Variants(#name, &[#(#shapes),*])),
        write: quote! {
            let used = match self { #(#writes)* };
            out.nothing(<Self as crate::base::flat::Flat>::SPAN - used);
        },
        argument: quote! {
            fn take(registers: &[f64], arguments: &'a crate::base::flat::Arguments) -> Self {
                let number: usize = crate::base::flat::Argument::take(registers, arguments);
                let registers = &registers[1..];
                match number { #(#reads)* }
            }
        },
    })
}
