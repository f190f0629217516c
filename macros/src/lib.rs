//! The attributes that declare miniwits' boundary. `src/base/flat` has the traits that their output stands on.

mod calls;
mod field;
mod flat;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Marks an `impl` block whose methods cross the boundary, and lists them in the module's `CALLS`.
///
/// | On a method | Meaning |
/// | --- | --- |
/// | `#[export]` | The shim can call it, and a recording leaves it out. It changes nothing that is hashed, or does so only through inputs. |
/// | `#[input]` | The shim can call it, and it is recorded. |
/// | `#[input(native)]` | It is recorded. The shim gets to it through another method, whose arguments suit JavaScript. |
///
/// A parameter takes the same `#[flat(…)]` attribute as a field.
#[proc_macro_attribute]
pub fn calls(_: TokenStream, item: TokenStream) -> TokenStream {
    calls::expand(parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Lets a struct or an enum be an argument and a result. A struct is read over its `Default`.
///
/// | Attribute | Meaning |
/// | --- | --- |
/// | `#[flat(result)]` on the type | It is never an argument. |
/// | `#[flat(name = "…")]` | What JavaScript calls the field, if not its name in camel case |
/// | `#[flat(shape = …)]` | How JavaScript writes the field, if not as its type says: a variant of `Shape` |
/// | `#[flat(skip)]` | The field does not cross. |
#[proc_macro_derive(Flat, attributes(flat))]
pub fn derive_flat(item: TokenStream) -> TokenStream {
    flat::expand(&parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}
