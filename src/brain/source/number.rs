//! Decimal text to the nearest double. The standard parser would add 12 KB of tables to the wasm.

/// Digits kept. A double is decided by its first 768 at most, and by whether any follow.
const MAX_DIGITS: usize = 800;

/// Reads an unsigned number from the front of `text`, and returns it with its length in bytes.
pub fn parse_number(text: &[u8]) -> Option<(f64, usize)> {
    let run = |from| end_of_digits(text, from);
    let whole = run(0);
    let has_fraction = text.get(whole) == Some(&b'.') && run(whole + 1) > whole + 1;
    let mut end = if has_fraction { run(whole + 1) } else { whole };
    if end == 0 {
        return None;
    }
    // The value is 0.digits × 10^point, and the first digit is not 0.
    let (mut digits, mut point) = (Vec::new(), whole as i32);
    for &byte in &text[..end] {
        match byte {
            b'.' => {}
            b'0' if digits.is_empty() => point -= 1,
            _ if digits.len() <= MAX_DIGITS => digits.push(byte - b'0'),
            _ => digits[MAX_DIGITS] |= u8::from(byte != b'0'),
        }
    }
    if let Some(b'e' | b'E') = text.get(end) {
        let sign = text.get(end + 1).copied();
        let first = end + 1 + usize::from(matches!(sign, Some(b'+' | b'-')));
        end = Some(run(first)).filter(|&last| last > first)?;
        let exponent =
            text[first..end].iter().fold(0, |sum, byte| (sum * 10 + i32::from(byte - b'0')).min(100_000_000));
        point += if sign == Some(b'-') { -exponent } else { exponent };
    }
    Some((nearest(digits, point), end))
}

#[inline(never)]
fn end_of_digits(text: &[u8], from: usize) -> usize {
    from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn nearest(mut digits: Vec<u8>, mut point: i32) -> f64 {
    if digits.is_empty() || point < -330 {
        return 0.0;
    }
    if point > 310 {
        return f64::INFINITY;
    }
    // With few digits and a small power of ten, both are exact and one operation rounds correctly.
    let power = point - digits.len() as i32;
    if digits.len() <= 15 && power.abs() <= 22 {
        let mantissa = digits.iter().fold(0.0, |sum, &digit| sum * 10.0 + f64::from(digit));
        let scale = (0..power.abs()).fold(1.0, |scale, _| scale * 10.0);
        return if power < 0 { mantissa / scale } else { mantissa * scale };
    }

    // Otherwise scale by twos, in decimal, until the whole part is the 53-bit mantissa.
    let mut exponent = 0;
    let whole = |digits: &[u8], point: i32| {
        (0..point.min(18)).fold(0u64, |sum, at| sum * 10 + u64::from(digits.get(at as usize).copied().unwrap_or(0)))
    };
    loop {
        let mantissa = whole(&digits, point);
        if mantissa >= 1 << 53 {
            // Halving is multiplying by five and moving the point.
            point += multiply(&mut digits, 5) - 1;
            exponent += 1;
        } else if mantissa < 1 << 52 && exponent > -1074 {
            point += multiply(&mut digits, 2);
            exponent -= 1;
        } else {
            let rest = if point < 0 { &[][..] } else { digits.get(point as usize..).unwrap_or(&[]) };
            let rounds_up = matches!(rest, [first, after @ ..]
                if *first > 5 || *first == 5 && (mantissa % 2 == 1 || after.iter().any(|&digit| digit != 0)));
            let bits = (((exponent + 1074) as u64) << 52) + mantissa + u64::from(rounds_up);
            return f64::from_bits(bits.min(f64::INFINITY.to_bits()));
        }
    }
}

/// Returns how many digits were added at the front.
fn multiply(digits: &mut Vec<u8>, factor: u8) -> i32 {
    let mut carry = 0;
    for digit in digits.iter_mut().rev() {
        let product = *digit * factor + carry;
        (*digit, carry) = (product % 10, product / 10);
    }
    if carry > 0 {
        digits.insert(0, carry);
    }
    (carry > 0).into()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::parse_number;
    use crate::base::hash::mix;

    #[test]
    fn agrees_with_the_standard_parser() {
        let edges = ["0", "0.000", "9007199254740993", "4.9e-324", "2.4e-324", "2.5e-324", "1.7976931348623159e308"];
        let random = (1..3000).map(|seed| match (f64::from_bits(mix(seed) >> 1), seed % 3) {
            (value, 0) if value.is_finite() => format!("{value:e}"),
            (value, 1) if value.is_finite() => format!("{value:.25E}"),
            _ => format!("{}.{}", mix(seed) % 1000, mix(!seed) >> (seed % 64)),
        });
        let long = ["0", "1"].map(|last| format!("9007199254740993.{}{last}", "0".repeat(900)));
        for text in edges.map(String::from).into_iter().chain(long).chain(random) {
            assert_eq!(parse_number(text.as_bytes()), Some((text.parse().unwrap(), text.len())), "{text}");
        }
    }
}
