//! The least cost on a map, kept exact through edits. Searches aim by it, and go far faster where all cells share it.

/// The least of some costs, and how many have it.
#[derive(Clone, Copy)]
struct Least {
    cost: f32,
    count: usize,
}

impl Default for Least {
    fn default() -> Self {
        Self { cost: f32::INFINITY, count: 0 }
    }
}

impl Least {
    fn of(costs: &[f32]) -> Self {
        costs.iter().fold(Self::default(), |least, &cost| least.and(Self { cost, count: 1 }))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        match other.cost {
            cost if cost > self.cost => self,
            cost if cost < self.cost => other,
            cost => Self { cost, count: self.count + other.count },
        }
    }

    /// Takes in the change of one cost. With a count of 0, it must be worked out again.
    fn replace(&mut self, old: f32, new: f32) {
        self.count -= usize::from(old == self.cost);
        *self = self.and(Self { cost: new, count: 1 });
    }
}

/// So many cells are summed up together, so that no edit has to look through them all.
const BLOCK: usize = 256;

#[derive(Clone, Default)]
pub struct CostIndex {
    blocks: Vec<Least>,
    all: Least,
}

impl CostIndex {
    pub fn new(costs: &[f32]) -> Self {
        let mut index = Self { blocks: costs.chunks(BLOCK).map(Least::of).collect(), ..Self::default() };
        index.sum_up();
        index
    }

    /// For cells that all have one cost.
    pub fn even(cost: f32, cells: usize) -> Self {
        let mut blocks = vec![Least { cost, count: BLOCK }; cells / BLOCK];
        blocks.push(Least { cost, count: cells % BLOCK });
        Self { blocks, all: Least { cost, count: cells } }
    }

    /// Catches up with a change to entry `at`, which was `old`.
    pub fn update(&mut self, costs: &[f32], at: usize, old: f32) {
        let block = &mut self.blocks[at / BLOCK];
        block.replace(old, costs[at]);
        if block.count == 0 {
            *block = Least::of(costs.chunks(BLOCK).nth(at / BLOCK).unwrap_or_default());
        }
        self.all.replace(old, costs[at]);
        if self.all.count == 0 {
            self.sum_up();
        }
    }

    fn sum_up(&mut self) {
        self.all =
            self.blocks.iter().filter(|block| block.count > 0).fold(Least::default(), |all, &block| all.and(block));
    }

    /// The least cost, and how many cells have it.
    pub fn least(&self) -> (f32, usize) {
        (self.all.cost, self.all.count)
    }
}
