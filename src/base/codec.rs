//! The byte form of values, for snapshots and hashes.

/// Appends the bytes that stand for `value`.
pub fn encode(value: &impl serde::Serialize, bytes: &mut Vec<u8>) {
    /// One flavour for every type keeps a single copy of each type's serialiser in the wasm.
    struct Append<'a>(&'a mut Vec<u8>);

    impl postcard::ser_flavors::Flavor for Append<'_> {
        type Output = ();

        #[inline(never)]
        fn try_extend(&mut self, data: &[u8]) -> postcard::Result<()> {
            self.0.extend_from_slice(data);
            Ok(())
        }

        #[inline(never)]
        fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
            self.0.push(byte);
            Ok(())
        }

        fn finalize(self) -> postcard::Result<()> {
            Ok(())
        }
    }

    // Appending cannot fail, and every sequence here knows its length.
    let _ = postcard::serialize_with_flavor(value, Append(bytes));
}
