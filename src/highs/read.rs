//! HiGHS's reader of LP and MPS files.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::io::Write;
use std::ptr::null_mut;

use highs_sys::{self as sys, HighsInt};

use super::native::{Native, succeeded};
use crate::error::{Error, Result};
use crate::ilp::IlpFormat;
use crate::solver::{Loaded, LoadedColumn, LoadedRow, Unreadable};

type Log = RefCell<Vec<String>>;

/// Every name in `text` must be shorter than 512 bytes.
pub fn read(text: &str, format: IlpFormat) -> Result<std::result::Result<Loaded, Unreadable>> {
    // HiGHS reads only from a path, and goes by its extension.
    let suffix = if format == IlpFormat::Mps { ".mps" } else { ".lp" };
    let file = tempfile::Builder::new().suffix(suffix).tempfile();
    let file = file.and_then(|mut file| file.write_all(text.as_bytes()).map(|()| file));
    let file = file.map_err(|error| {
        let remedy = "check that the folder for temporary files may be written to, and has room";
        Error::input(format!("cannot write a temporary file: {error}"), remedy)
    })?;
    let path = CString::new(file.path().as_os_str().as_encoded_bytes()).unwrap_or_default();

    let log = Log::default();
    let highs = Native::new(&[])?;
    highs.set(&[
        (c"log_to_console", "false"),
        (c"output_flag", "true"),
        (c"small_matrix_value", "1e-12"),
    ])?;
    // SAFETY: the log outlives the instance, and is what `note` takes. The path is a C string.
    let status = unsafe {
        highs.call_back(Some(note), &log, &[sys::kHighsCallbackLogging])?;
        sys::Highs_readModel(highs.0, path.as_ptr())
    };
    if let Some(fault) = Unreadable::in_log(&log.borrow()) {
        return Ok(Err(fault));
    }
    succeeded(status)?;
    // SAFETY: the instance is live.
    if unsafe { sys::Highs_getHessianNumNz(highs.0) } > 0 {
        let remedy = "write each product of two variables with a variable of its own";
        return Ok(Err(Unreadable::new("the objective is not linear", remedy)));
    }
    loaded(&highs)
}

impl Unreadable {
    fn new(cause: &str, remedy: &str) -> Unreadable {
        Unreadable { cause: cause.into(), line_and_column: None, remedy: Some(remedy.into()) }
    }

    /// The first of HiGHS's `messages` that tells of an error, or of a part of the file that it has left out.
    fn in_log(messages: &[String]) -> Option<Unreadable> {
        let is_fault = |message: &&String| {
            let first = message.lines().next().unwrap_or_default();
            let is_loss = first.contains("ignored") && !first.contains("left-hand side");
            first.starts_with("ERROR:") || first.starts_with("WARNING:") && is_loss
        };
        let (_, message) = messages.iter().find(is_fault)?.split_once(':')?;
        let after = |lead: &str| message.lines().find_map(|line| line.trim().strip_prefix(lead));
        let place = after("-->").and_then(|place| {
            let mut numbers = place.rsplit(':').map(|number| number.parse().ok());
            numbers.next()?.zip(numbers.next()?).map(|(column, line)| (line, column))
        });
        Some(Unreadable {
            cause: message.lines().next()?.trim().into(),
            line_and_column: place,
            remedy: after("= help: ").map(String::from),
        })
    }
}

fn loaded(highs: &Native) -> Result<std::result::Result<Loaded, Unreadable>> {
    // SAFETY: the instance is live.
    let counts = unsafe {
        [sys::Highs_getNumCol(highs.0), sys::Highs_getNumRow(highs.0), sys::Highs_getNumNz(highs.0)]
    };
    let [columns, rows, terms] = counts.map(|count| count as usize);
    let [mut costs, mut lower, mut upper, mut least, mut most, mut factors] =
        [columns, columns, columns, rows, rows, terms].map(|count| vec![0.0; count]);
    let [mut kinds, mut starts, mut indices] = [columns, rows, terms].map(|count| vec![0; count]);
    let (mut sense, mut offset) = (0, 0.0);
    // SAFETY: each list is as long as the instance says, and there is no Hessian to write.
    #[rustfmt::skip]
    succeeded(unsafe {
        sys::Highs_getModel(
            highs.0, sys::MATRIX_FORMAT_ROW_WISE, 1, &mut 0, &mut 0, &mut 0, &mut 0, &mut sense,
            &mut offset, costs.as_mut_ptr(), lower.as_mut_ptr(), upper.as_mut_ptr(),
            least.as_mut_ptr(), most.as_mut_ptr(), starts.as_mut_ptr(), indices.as_mut_ptr(),
            factors.as_mut_ptr(), null_mut(), null_mut(), null_mut(), kinds.as_mut_ptr(),
        )
    })?;
    if kinds.iter().any(|&kind| kind > sys::VAR_TYPE_INTEGER) {
        let remedy = "switch it on and off with a binary variable";
        return Ok(Err(Unreadable::new("a variable is semi-continuous", remedy)));
    }
    starts.push(terms as HighsInt);

    let name = |get: unsafe extern "C" fn(*const c_void, HighsInt, *mut c_char) -> HighsInt, at| {
        let mut bytes = [0_u8; 512];
        // SAFETY: no name is as long as the list.
        unsafe { get(highs.0, at as HighsInt, bytes.as_mut_ptr().cast()) };
        CStr::from_bytes_until_nul(&bytes).unwrap_or_default().to_string_lossy().into_owned()
    };
    let column = |at: usize| LoadedColumn {
        name: name(sys::Highs_getColName, at),
        bounds: [lower[at], upper[at]],
        is_integer: kinds[at] == sys::VAR_TYPE_INTEGER,
        cost: costs[at],
    };
    let row = |at: usize| {
        let places = starts[at] as usize..starts[at + 1] as usize;
        let terms = places.map(|place| (indices[place] as usize, factors[place])).collect();
        LoadedRow { name: name(sys::Highs_getRowName, at), terms, limits: [least[at], most[at]] }
    };
    let (columns, rows) = ((0..columns).map(column).collect(), (0..rows).map(row).collect());
    Ok(Ok(Loaded { columns, rows, maximises: sense < 0, offset }))
}

unsafe extern "C" fn note(
    _kind: c_int,
    message: *const c_char,
    _output: *const sys::HighsCallbackDataOut,
    _input: *mut sys::HighsCallbackDataIn,
    log: *mut c_void,
) {
    // SAFETY: `log` is the one that `read` set, on this thread, and the message is a C string.
    let (log, message) = unsafe { (&*log.cast::<Log>(), CStr::from_ptr(message)) };
    log.borrow_mut().push(message.to_string_lossy().into_owned());
}
