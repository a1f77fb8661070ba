package spread

import (
	"slices"

	"github.com/contender/contender/games"
)

// A Pattern is a kind of entry. The zero value is any that sends every soldier.
type Pattern struct {
	// Towns in one group get the same soldiers. Size counts the groups, or a block's towns.
	grouping grouping
	size     int
	empty    int // groups that get none; the others then get some
	// Each amount is offset more than a multiple of grain, and any two are apart by so many grains.
	grain, offset, apart int64
	// fixed is the share of the soldiers that is spread evenly, or else by the towns' values.
	fixed   float64
	byValue bool
	skew    int // how often the other shares are squared
	order   order
	// holdsBack keeps any number of soldiers at home.
	holdsBack, fractions bool
}

type grouping int

const (
	alone grouping = iota
	scattered
	mirrored
	repeating
	blocks
)

type order int

const (
	shuffled order = iota
	rising
	falling
	peak
	valley
	zigzag
	zagzig
)

// NewPattern returns a random pattern. Most have one or two properties, as most rules ask for.
func (s Space) NewPattern(rng *games.Rand) Pattern {
	oneIn := func(n int) bool { return rng.IntN(n) == 0 }
	pick := func(choices ...int) int { return choices[rng.IntN(len(choices))] }
	p := Pattern{skew: rng.IntN(3), holdsBack: s.HoldBack && oneIn(3), fractions: s.Unit > 1 && oneIn(2)}
	if oneIn(4) {
		p.grouping = grouping(pick(int(scattered), int(scattered), int(mirrored), int(mirrored), int(repeating), int(blocks)))
		p.size = pick(1, 2, 2, 2, 3, 3, 4, 5)
	} else if oneIn(6) {
		p.apart = int64(pick(1, 1, 1, 2, 3, 5, 10))
	}
	if oneIn(4) {
		p.empty = 1 + rng.IntN(s.towns())
	}
	if oneIn(4) {
		p.grain = int64(pick(2, 2, 3, 4, 5, 5, 10, 10, 20, 25, 50, 100, 2+rng.IntN(20), 2+rng.IntN(20)))
		if oneIn(4) {
			p.offset = int64(rng.IntN(int(p.grain)))
		}
	}
	if oneIn(3) {
		loose := rng.Float64()
		p.fixed, p.byValue = 1-float64(loose*loose), oneIn(3)
	}
	if oneIn(3) {
		p.order = order(pick(int(rising), int(falling), 1+rng.IntN(int(zagzig))))
	}
	return p
}

// Draw returns an entry that has the pattern, as far as the soldiers allow.
func (s Space) Draw(p Pattern, rng *games.Rand) []int64 {
	const tries = 6 // not every grouping can send every soldier
	total := s.Soldiers
	if p.holdsBack {
		total = int64(max(rng.IntN(int(total)+1), rng.IntN(int(total)+1)))
	}
	var entry []int64
	for range tries {
		if entry = s.share(p, total, rng); s.HoldBack || sum(entry) == total {
			break
		}
	}
	if !s.HoldBack {
		entry[rng.IntN(len(entry))] += total - sum(entry)
	}
	p.order.arrange(entry)
	for town := range entry {
		entry[town] *= s.Unit
	}
	if p.fractions {
		entry = s.withHome(entry)
		s.sprinkle(entry, rng)
	}
	return entry[:s.towns()]
}

// groups returns the towns of each group that gets soldiers.
func (s Space) groups(p Pattern, rng *games.Rand) [][]int {
	groups := make([][]int, max(s.towns(), p.size))
	for town := range s.towns() {
		group := town
		switch p.grouping {
		case scattered:
			group = rng.IntN(p.size)
		case mirrored:
			group = min(town, s.towns()-1-town)
		case repeating:
			group = town % p.size
		case blocks:
			group = town / p.size
		}
		groups[group] = append(groups[group], town)
	}
	groups = slices.DeleteFunc(groups, func(towns []int) bool { return towns == nil })
	rng.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
	return groups[p.empty%len(groups):]
}

// share spreads at most total whole soldiers, and as nearly that many as the pattern's groups and grain allow.
func (s Space) share(p Pattern, total int64, rng *games.Rand) []int64 {
	groups, grain := s.groups(p, rng), max(p.grain, 1)
	entry, left := make([]int64, s.towns()), total
	give := func(group []int, each int64) bool {
		if each*int64(len(group)) > left {
			return false
		}
		for _, town := range group {
			entry[town] += each
		}
		left -= each * int64(len(group))
		return true
	}
	least := p.offset
	if least == 0 && p.empty > 0 {
		least = grain
	}
	random, fixed := make([]float64, len(groups)), make([]float64, len(groups))
	var allRandom, allFixed float64
	for g, group := range groups {
		give(group, least+int64(g)*p.apart*grain)
		random[g], fixed[g] = rng.Float64(), 1
		for range p.skew {
			random[g] *= random[g]
		}
		if random[g] = float64(random[g]) + 1e-9; p.byValue {
			fixed[g] = float64(s.Values[group[0]]) + 1e-9
		}
		allRandom += float64(random[g] * float64(len(group)))
		allFixed += float64(fixed[g] * float64(len(group)))
	}
	if p.apart > 0 {
		slices.Sort(random) // so that the steps between the groups only grow
	}
	grains := float64(left / grain)
	for g, group := range groups {
		share := float64((1-p.fixed)*random[g]/allRandom) + float64(p.fixed*fixed[g]/allFixed)
		give(group, grain*int64(share*grains))
	}
	// Rounding down leaves under one grain per town. The last groups are the largest of those apart.
	for gave := true; gave; {
		gave = false
		for _, group := range slices.Backward(groups) {
			gave = give(group, grain) || gave
		}
	}
	return entry
}

func (o order) arrange(entry []int64) {
	if o == shuffled {
		return
	}
	model := make([]int64, len(entry))
	for town := range model {
		switch o {
		case rising, falling:
			model[town] = int64(town)
		case peak, valley:
			model[town] = int64(min(town, len(entry)-1-town))
		default:
			model[town] = int64(town % 2)
		}
		if o == falling || o == valley || o == zagzig {
			model[town] = -model[town]
		}
	}
	arrangeLike(entry, model)
}

// sprinkle takes from one place to give every town of whole soldiers the least fraction, which breaks its ties.
func (s Space) sprinkle(places []int64, rng *games.Rand) {
	from := occupied(places, rng)
	for town := range s.towns() {
		if town != from && places[town]%s.Unit == 0 && places[from] > 0 {
			places[from]--
			places[town]++
		}
	}
}
