//! `#[calls]`: for each marked method, a `Call` that describes and runs it, a wasm export, and the recorder's hook.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{
    Attribute, Error, FnArg, GenericArgument, Ident, ImplItem, ImplItemFn, ItemImpl, Meta, Pat, PatType, Path,
    PathArguments, Result, ReturnType, Type, TypeParamBound, parse_quote,
};

use crate::field::{Field, describe, registers_of};

#[derive(Clone, Copy)]
struct Role {
    is_exported: bool,
    is_input: bool,
}

struct Parameter {
    ident: Ident,
    field: Field,
    /// The method takes a reference to what is read.
    is_borrowed: bool,
}

pub fn expand(mut block: ItemImpl) -> Result<TokenStream> {
    let (mut calls, mut exports, mut listed) = (Vec::new(), Vec::new(), Vec::new());
    let receiver = &block.self_ty;
    for item in &mut block.items {
        let ImplItem::Fn(method) = item else { continue };
        let Some(role) = take_role(&mut method.attrs) else { continue };
        let parameters = take_parameters(method)?;
        let ident = &method.sig.ident;
        let (name, call) = (ident.to_string(), format_ident!("CALL_{}", ident.to_string().to_uppercase()));
        let features: Vec<_> = method.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg")).collect();
        let features = quote!(#(#features)*);

        let description = describe_call(method, &parameters, role);
        calls.push(quote!(#features const #call: crate::base::flat::Call<Self> = #description;));
        // Only code generation needs to list what is not recorded, and the list would keep its names in the wasm.
        let for_codegen = (!role.is_input).then(|| quote!(#[cfg(feature = "codegen")]));
        listed.push(quote!(#features #for_codegen <#receiver>::#call));
        if role.is_exported {
            exports.push(quote! {
                #features
                #[cfg(all(feature = "abi", target_arch = "wasm32"))]
                #[allow(unsafe_code)]
                const _: () = {
                    #[unsafe(export_name = #name)]
                    extern "C" fn export(handle: u32) -> u32 {
                        <#receiver as crate::abi::Receiver>::enter(handle, const { <#receiver>::#call.run })
                    }
                };
            });
        }
        if role.is_input {
            add_recording(method, &parameters, &call);
        }
    }
    Ok(quote! {
        #block
        #[allow(dead_code, reason = "a native build has no exports, and only a recorder uses an input's")]
        impl #receiver { #(#calls)* }
        #(#exports)*
        #[allow(dead_code, reason = "only the recorder and code generation list the calls")]
        pub(crate) const CALLS: &[crate::base::flat::Call<#receiver>] = &[#(#listed),*];
    })
}

fn take_role(attributes: &mut Vec<Attribute>) -> Option<Role> {
    let is_role = |attribute: &Attribute| attribute.path().is_ident("export") || attribute.path().is_ident("input");
    let attribute = attributes.remove(attributes.iter().position(is_role)?);
    Some(Role { is_exported: matches!(attribute.meta, Meta::Path(_)), is_input: attribute.path().is_ident("input") })
}

fn take_parameters(method: &mut ImplItemFn) -> Result<Vec<Parameter>> {
    let mut parameters = Vec::new();
    for input in &mut method.sig.inputs {
        let FnArg::Typed(PatType { attrs, pat, ty, .. }) = input else { continue };
        let Pat::Ident(pattern) = &**pat else { return Err(Error::new_spanned(pat, "a parameter needs a name")) };
        let (read, is_borrowed) = type_to_read(ty);
        let field = Field::new(&pattern.ident.to_string(), read.clone(), attrs)?;
        attrs.retain(|attribute| !attribute.path().is_ident("flat"));
        parameters.push(Parameter { ident: pattern.ident.clone(), field, is_borrowed });
    }
    Ok(parameters)
}

/// `T` for `impl Into<T>` and for a reference to a sized `T`, and whether it was a reference.
fn type_to_read(ty: &Type) -> (&Type, bool) {
    match ty {
        Type::Reference(to) if matches!(&*to.elem, Type::Path(sized) if !sized.path.is_ident("str")) => {
            (&to.elem, true)
        }
        Type::ImplTrait(bounds) => match bounds.bounds.first() {
            Some(TypeParamBound::Trait(bound)) => (inside("Into", &bound.path).unwrap_or(ty), false),
            _ => (ty, false),
        },
        _ => (ty, false),
    }
}

/// `T`, if `path` is `wrapper<T>`.
fn inside<'a>(wrapper: &str, path: &'a Path) -> Option<&'a Type> {
    let last = path.segments.last().filter(|last| last.ident == wrapper)?;
    let PathArguments::AngleBracketed(generics) = &last.arguments else { return None };
    let GenericArgument::Type(ty) = generics.args.first()? else { return None };
    Some(ty)
}

/// What the method gives when it is not refused, and whether it can be.
fn result_of(method: &ImplItemFn) -> (Type, bool) {
    let ReturnType::Type(_, ty) = &method.sig.output else { return (parse_quote!(()), false) };
    let fallible = if let Type::Path(path) = &**ty { inside("Result", &path.path) } else { None };
    (fallible.unwrap_or(ty).clone(), fallible.is_some())
}

fn describe_call(method: &ImplItemFn, parameters: &[Parameter], Role { is_exported, is_input }: Role) -> TokenStream {
    let (ident, name, (result, is_fallible)) = (&method.sig.ident, method.sig.ident.to_string(), result_of(method));
    let fields = || parameters.iter().map(|parameter| &parameter.field);
    let arguments = parameters.iter().zip(registers_of(fields())).map(|(parameter, registers)| {
        let (ty, borrow) = (&parameter.field.ty, parameter.is_borrowed.then(|| quote!(&)));
        quote!(#borrow <#ty as crate::base::flat::Argument>::take(#registers, arguments))
    });
    let (described, pass_refusal) = (describe(fields()), is_fallible.then(|| quote!(?)));
    quote! {
        crate::base::flat::Call {
            name: #name,
            is_exported: #is_exported,
            is_input: #is_input,
            parameters: #described,
            result: <#result as crate::base::flat::Flat>::SHAPE,
            run: |receiver, arguments, results| {
                let registers = &arguments.registers;
                results.put(&receiver.#ident(#(#arguments),*) #pass_refusal);
                Ok(())
            },
        }
    }
}

/// While the recorder listens, the method runs itself again between `begin_input` and `end_input`. In between the
/// recorder does not listen, so an input that calls another is recorded once.
fn add_recording(method: &mut ImplItemFn, parameters: &[Parameter], call: &Ident) {
    let ident = &method.sig.ident;
    let names: Vec<_> = parameters.iter().map(|parameter| &parameter.ident).collect();
    let values = parameters.iter().map(|Parameter { ident, is_borrowed, .. }| match is_borrowed {
        true => quote!(#ident),
        false => quote!(&#ident),
    });
    let outcome = if result_of(method).1 { quote!(result.as_ref().ok()) } else { quote!(Some(&result)) };
    let hook = parse_quote! {
        #[cfg(feature = "replay")]
        if self.is_recording() {
            self.begin_input(&Self::#call, &[#(#values),*]);
            let result = self.#ident(#(#names),*);
            self.end_input(#outcome.map(|value| value as &dyn crate::base::flat::Recorded));
            return result;
        }
    };
    method.block.stmts.insert(0, hook);
}
