package crowd

import (
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// A Contest is a game of Blotto, with the means to make its entries.
type Contest[E any] struct {
	Board
	Entry func(sent []int64) E
	Sent  func(entry E) []int64
	// Legal is nil if the board's own limits are all that there is. Otherwise Mend
	// returns a legal entry somewhat like one that is not.
	Legal func(entry E) bool
	Mend  func(entry E, rng *games.Rand) E
	// Mutate is the game's own, for where all of a person's changes are refused.
	Mutate func(entry E, rng *games.Rand) E
}

// Model returns the crowd as it was fitted.
func (c Contest[E]) Model() games.CrowdModel[E] { return c.ModelOf(&fitted) }

// ModelOf returns the crowd of any fit.
func (c Contest[E]) ModelOf(fit *Fit) games.CrowdModel[E] {
	return games.CrowdModel[E]{
		Person: func(rng *games.Rand) (E, int) {
			choices := fit.Choose(c.ByPoints, rng)
			return c.Idea(choices, rng), choices.Tries()
		},
		Tweak: c.tweak, Carry: c.carry,
		Worth: fit.Worth, Basis: "fitted to " + text.Count(fit.Fields, "real field", "real fields"),
	}
}

// Under a restriction, more tries would leave fewer entries to the game's own
// operators, which are less like people, and take longer.
const (
	ideaTries  = 4
	sortTries  = 60
	tweakTries = 12
)

// Idea returns the legal entry that someone with these habits first thinks of.
func (c Contest[E]) Idea(choices Choices, rng *games.Rand) E {
	for range ideaTries - 1 {
		if entry, ok := c.rearrange(c.idea(choices, rng), rng); ok {
			return entry
		}
	}
	return c.legalise(c.idea(choices, rng), rng)
}

// legalise returns a legal entry that is like a wish.
func (c Contest[E]) legalise(wish []int64, rng *games.Rand) E {
	if entry, ok := c.rearrange(wish, rng); ok {
		return entry
	}
	return c.Mend(c.Entry(wish), rng)
}

// rearrange returns a wish if it is legal, or else the nearest legal entry that
// sorting parts of it gives. Most real restrictions are on the order.
func (c Contest[E]) rearrange(wish []int64, rng *games.Rand) (nearest E, ok bool) {
	if nearest = c.Entry(wish); c.Legal == nil || c.Legal(nearest) {
		return nearest, true
	}
	sent, least := make([]int64, len(wish)), int64(math.MaxInt64)
	for range sortTries {
		// The towns are cut in two, and each part is sorted down or up, or left.
		copy(sent, wish)
		cut := rng.IntN(len(sent) + 1)
		for _, part := range [][]int64{sent[:cut], sent[cut:]} {
			if way := rng.IntN(5); way > 0 {
				if slices.Sort(part); way > 2 {
					slices.Reverse(part)
				}
			}
		}
		var distance int64
		for town := range sent {
			distance += max(sent[town]-wish[town], wish[town]-sent[town])
		}
		if distance < least {
			if entry := c.Entry(sent); c.Legal(entry) {
				nearest, least, ok = entry, distance, true
			}
		}
	}
	return nearest, ok
}

func (c Contest[E]) tweak(entry E, rng *games.Rand) E {
	before := c.Sent(entry)
	for range tweakTries {
		sent := slices.Clone(before)
		if c.Board.tweak(sent, rng); !slices.Equal(sent, before) {
			if changed := c.Entry(sent); c.Legal == nil || c.Legal(changed) {
				return changed
			}
		}
	}
	return c.Mutate(entry, rng)
}

// stretch lays a row over so many towns, in order: it repeats some for more, and merges
// some for fewer. A shift from 0 to 1 decides which.
func stretch(row []float64, towns int, shift float64) []float64 {
	weights := make([]float64, towns)
	place := func(i, among, to int) int { return min(int((float64(i)+shift)*float64(to)/float64(among)), to-1) }
	if towns < len(row) {
		for i, sent := range row {
			weights[place(i, len(row), towns)] += sent
		}
		return weights
	}
	for town := range weights {
		weights[town] = row[place(town, towns, len(row))]
	}
	return weights
}

// carry stretches each row over this contest's towns, in their order, and scales
// it to its soldiers. It also takes a round that this contest's restriction mostly refuses.
func (c Contest[E]) carry(rows [][]float64) (entries []E, change string) {
	towns, total, soldiers := len(rows[0]), commonestTotal(rows), float64(c.Soldiers/c.Unit)
	// Where soldiers may stay home, many people may keep the same number there.
	keptHome := c.HoldBack && total < soldiers && slices.ContainsFunc(rows, func(row []float64) bool { return sum(row) > 0.9*soldiers && sum(row) <= soldiers })
	sameSize := towns == len(c.Values) && (total == soldiers || keptHome)
	if total == 0 || sameSize && c.Legal == nil {
		return nil, ""
	}
	refused := 0
	for i, row := range rows {
		rng := games.Seed(0).For("carry").Key(i).Rand()
		weights := stretch(row, len(c.Values), rng.Float64())
		sent := c.Soldiers
		if c.HoldBack && sum(row) < total {
			sent = int64(float64(sent) * sum(row) / total)
		}
		if sameSize && keptHome {
			sent = min(int64(sum(row))*c.Unit, c.Soldiers)
		}
		wish := apportion(sent, weights)
		entry := c.Entry(wish)
		if c.Legal != nil && !c.Legal(entry) {
			refused, entry = refused+1, c.legalise(wish, &rng)
		}
		entries = append(entries, entry)
	}
	size := func(soldiers float64, towns int) string {
		return fmt.Sprintf("%s soldiers over %s", text.Number(soldiers, 2), text.Count(towns, "town", "towns"))
	}
	switch {
	case !sameSize:
		return entries, "from " + size(total, towns) + " to " + size(soldiers, len(c.Values))
	case 2*refused > len(rows):
		return entries, "to entries that these rules allow"
	}
	return nil, ""
}

// commonestTotal returns the largest of the totals that most rows have.
func commonestTotal(rows [][]float64) (commonest float64) {
	counts := map[float64]int{}
	for _, row := range rows {
		total := math.Round(sum(row))
		if counts[total]++; counts[total] > counts[commonest] || counts[total] == counts[commonest] && total > commonest {
			commonest = total
		}
	}
	return commonest
}

func sum(row []float64) (total float64) {
	for _, number := range row {
		total += number
	}
	return total
}
