package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/contender/contender/games"
)

// A Board is what a person sees of the rules.
type Board struct {
	Values   []int
	Soldiers int64
	// Unit is how many of the Soldiers make a whole one. It is over 1 where people would use fractions.
	Unit     int64
	HoldBack bool
	ByPoints bool
}

// idea returns the soldiers by town that someone with these habits first thinks of.
func (b Board) idea(c Choices, rng *games.Rand) []int64 {
	chosen, others := b.chooseTowns(max(c[AimToWin], c[AimForPoints]), c[Taste], rng)
	wobble := func(x, by float64) float64 {
		factor := 1 + float64(by*(rng.Float64()-rng.Float64()))
		return float64(x * factor * factor)
	}
	sent, left := make([]int64, len(b.Values)), b.Soldiers
	if c[Token] > 0 {
		token := max(float64(tokens[c[Token]]*b.mean()), 1)
		for _, town := range others {
			// Where soldiers are few, the chosen towns still get half.
			sent[town] = min(int64(wobble(token, wobbles[c[Wobble]])+0.5), max(left-b.Soldiers/2, 0))
			left -= sent[town]
		}
	}
	weights := make([]float64, len(chosen))
	for i, town := range chosen {
		value := float64(b.Values[town])
		weights[i] = wobble([]float64{1, math.Sqrt(value), value, value * value}[c[Slope]], wobbles[c[Wobble]])
	}

	step := b.roundStep(rng)
	if c[Rounding] == ignoresRounding || left < (step+3)*int64(len(chosen)) {
		step = 1
	} else if c[Rounding] != usesRounding {
		for _, town := range chosen {
			if sent[town] = 1; c[Rounding] == someAbove {
				sent[town] += int64(rng.IntN(3))
			}
			left -= sent[town]
		}
	}
	for i, steps := range apportion(left/step, weights) {
		sent[chosen[i]] += steps * step
	}
	// What round numbers leave over goes to a town that was not fought for, if there is one.
	if len(others) == 0 {
		others = chosen
	}
	sent[others[rng.IntN(len(others))]] += left % step
	return sent
}

func (b Board) mean() float64 { return float64(b.Soldiers) / float64(len(b.Values)) }

// roundStep returns what a person takes round numbers to be multiples of: 5 for
// 100 soldiers over ten towns, and 50 or 10 for 1,000.
func (b Board) roundStep(rng *games.Rand) int64 {
	step := int64(5)
	for float64(10*step) <= 0.8*b.mean() {
		step *= 10
	}
	if step > 5 && rng.IntN(2) == 0 {
		step /= 5
	}
	return step
}

// chooseTowns returns the towns that a person fights for, in random order, and the rest.
func (b Board) chooseTowns(aim, taste int, rng *games.Rand) (chosen, others []int) {
	towns, total := make([]int, len(b.Values)), 0.0
	for town, value := range b.Values {
		towns[town], total = town, total+float64(value)
	}
	sorted, liking := slices.Sorted(slices.Values(b.Values)), make([]float64, len(towns))
	// Some expect everyone else to fight for the best town or two.
	conceded := len(towns) - 1 - rng.IntN(2)
	for town, value := range b.Values {
		rank, _ := slices.BinarySearch(sorted, value)
		liking[town] = float64(tastes[taste]*float64(rank)/float64(len(towns))) + rng.Float64()
		if value == 0 {
			liking[town] = math.Inf(-1)
		} else if taste == concedesTheBest && rank >= conceded {
			liking[town] = -float64(rank)
		}
	}
	slices.SortStableFunc(towns, func(x, y int) int { return cmp.Compare(liking[y], liking[x]) })

	lacking := float64((aims[aim][0] + float64((aims[aim][1]-aims[aim][0])*rng.Float64())) * total)
	count := 0
	for ; count < len(towns) && lacking >= 0 && b.Values[towns[count]] > 0; count++ {
		// Someone who wants a bare majority ends on the least town that gives it.
		for later := count + 1; aim == justOverHalf && later < len(towns); later++ {
			if value := b.Values[towns[later]]; float64(value) > lacking && value < b.Values[towns[count]] {
				towns[count], towns[later] = towns[later], towns[count]
			}
		}
		lacking -= float64(b.Values[towns[count]])
	}
	rng.Shuffle(count, func(i, j int) { towns[i], towns[j] = towns[j], towns[i] })
	return towns[:count], towns[count:]
}

// apportion divides a total in proportion to weights, each share rounded up or down.
func apportion(total int64, weights []float64) []int64 {
	shares, whole := make([]int64, len(weights)), sum(weights)
	if whole == 0 {
		return apportion(total, slices.Repeat([]float64{1}, len(weights)))
	}
	var before float64
	var given int64
	for i, weight := range weights {
		before += weight
		shares[i] = int64(math.Round(before/whole*float64(total))) - given
		given += shares[i]
	}
	return shares
}

// tweak moves some soldiers, in place: a few, a part of a town, or enough to
// exchange two towns. Home counts as a town where soldiers may stay there.
func (b Board) tweak(sent []int64, rng *games.Rand) {
	home := b.Soldiers
	for _, soldiers := range sent {
		home -= soldiers
	}
	from, to := &sent[rng.IntN(len(sent))], &sent[rng.IntN(len(sent))]
	switch {
	case !b.HoldBack || home > 0 && home < int64(len(sent)):
		*to += home // the fractions that an entry had
	case rng.IntN(len(sent)) == 0:
		to = &home
	case home > 0 && rng.IntN(len(sent)) == 0:
		from = &home
	}
	var moved int64
	switch rng.IntN(6) {
	case 0:
		moved = *from - *to
	case 1:
		moved = *from
	case 2:
		moved = int64(rng.Float64() * float64(*from))
	default:
		moved = min(*from, 1+int64(rng.Float64()*max(0.3*b.mean(), 3)))
	}
	*from -= moved
	*to += moved
}
