//! From chances to costs.

/// A product of chances is turned into a cost before it can fall out of a float's range.
const SMALLEST_PRODUCT: f64 = 1e-200;

/// The cost of all of `chances` together.
pub fn nats(chances: impl Iterator<Item = f32>) -> f32 {
    // A logarithm takes longer than many products.
    let mut cost = 0.0;
    let mut product = 1.0;
    for chance in chances {
        product *= f64::from(chance.max(f32::MIN_POSITIVE));
        if product < SMALLEST_PRODUCT {
            cost -= f64::ln(product);
            product = 1.0;
        }
    }
    (cost - product.ln()) as f32
}
