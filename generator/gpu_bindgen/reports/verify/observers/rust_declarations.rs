// Makes rustc describe the crate `bound` in an object file. bindgen appends a variable for each type and symbol.

#![no_std]

#[repr(transparent)]
struct Address(*const ());
unsafe impl Sync for Address {}

/// Uses a variable, since the debug information leaves out one that is never used.
macro_rules! keep {
    ($variable:ident) => { take(core::ptr::addr_of!($variable) as _) };
}
fn take(_: *const ()) {}

/// Expands list.rs as the loader does. A struct gets each row's type, and a string its name, symbol and methods.
macro_rules! list {
    ([] $($gate:tt {
        $($doc:tt $symbol:tt $mask:tt $kind:tt [$($method:ident)*] $attribute:tt fn $name:ident $params:tt -> $result:ty;)*
    } {
        $($other_doc:tt $other_symbol:tt $other_mask:tt $other:ident: $pointer:ty; $block:tt)*
    })*) => {
        struct List {$(
            $(#[cfg $gate] $name: unsafe extern "system" fn $params -> $result,)*
            $(#[cfg $gate] $other: $pointer,)*
        )*}

        #[no_mangle]
        static ROWS: &[&str] = &[$(
            $(#[cfg $gate] concat!("bindgen_row|", stringify!($name), "|", $symbol, "|", $(stringify!($method), " ",)* "\n"),)*
            $(#[cfg $gate] concat!("bindgen_row|", stringify!($other), "|", $other_symbol, "\n"),)*
        )*];
    };
}

bound::__symbols!(list);

#[no_mangle]
fn bindgen_list() {
    let list: *const List = 0 as _;
    keep!(list);
}
