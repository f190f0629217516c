/** A seeded source of numbers from 0 up to 1, with `below(n)` for whole numbers and `pick(list)`. */
export function seeded(seed) {
  let state = seed >>> 0;
  const random = () => {
    state = (state + 0x9e3779b9) >>> 0;
    let word = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    word = Math.imul(word ^ (word >>> 15), 0x735a2d97);
    return ((word ^ (word >>> 15)) >>> 0) / 2 ** 32;
  };
  random.below = (count) => Math.floor(random() * count);
  random.pick = (list) => list[random.below(list.length)];
  return random;
}
