//! The driver for a crate, which is known as `bound`.

use bound::{loader::Library, release::KNOWN};
use std::ffi::{c_char, c_int, c_void, CString};

extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
}

fn show(key: &str, value: impl ToString) {
    println!("{key}\t{}", value.to_string().split_whitespace().collect::<Vec<_>>().join(" "));
}

unsafe fn call(library: &Library, wanted: &str) -> String {
    macro_rules! call_if_wanted {
        (fn $name:ident($($param:ident: $type:ty),* $(,)?) -> $result:ty;) => {
            // An inline function calls a linker name such as `__name_13_2`.
            if wanted == stringify!($name) || stringify!($name).starts_with(&format!("__{wanted}_")) {
                let Err(error) = library.$name($(std::mem::zeroed::<$type>()),*) else { return "0".into() };
                return error.status().map_or(format!("refused: {error}"), |status| status.0.to_string());
            }
        };
    }
    bound::for_each_export!(call_if_wanted);
    panic!("the crate has no {wanted}")
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [preload, path, release, functions @ ..] = &arguments[..] else { panic!("too few arguments") };
    if !preload.is_empty() {
        let preload = CString::new(preload.as_str()).unwrap();
        assert!(!unsafe { dlopen(preload.as_ptr(), 2) }.is_null());
    }
    let opened = match KNOWN.iter().find(|known| known.to_string() == *release) {
        _ if path.is_empty() => unsafe { Library::load() },
        Some(&pinned) => unsafe { Library::open_as(path, pinned) },
        None => unsafe { Library::open(path) },
    };
    let library = match opened {
        Ok(library) => library,
        Err(error) => return show("error", error),
    };
    let reported = library.reported.map(|parts| parts.iter().map(u32::to_string).collect::<Vec<_>>().join("."));
    show("path", library.path.unwrap());
    show("release", library.release.map_or("none".into(), |release| release.to_string()));
    show("reported", reported.unwrap_or("none".into()));
    for name in functions {
        show(name, unsafe { call(&library, name) });
    }
}
