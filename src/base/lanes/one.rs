//! One lane, for every other target.

pub type Floats = f32;
pub const WIDTH: usize = 1;

macro_rules! scalar {
    ($($name:ident($($argument:ident: $kind:ty),*) = $body:expr;)+) => {
        $(#[inline(always)] pub fn $name($($argument: $kind),*) -> f32 { $body })+
    };
}

scalar! {
    load(values: &[f32; WIDTH]) = values[0];
    splat(value: f32) = value;
    add(a: f32, b: f32) = a + b;
    mul(a: f32, b: f32) = a * b;
    sum(a: [f32; 4]) = (a[0] + a[2]) + (a[1] + a[3]);
}
