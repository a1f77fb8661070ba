// Package lotto builds Blotto entries whose even mix is close to an equilibrium
// when points count.
//
// Points are a sum over towns, so only each town's own distribution of soldiers
// matters. Those of an equilibrium are known if the army need only be met on
// average, which is the General Lotto game (Hart, "Discrete Colonel Blotto and
// General Lotto games", 2008). Their quantiles are then arranged into entries
// of nearly equal totals (Puccetti and Rüschendorf, "Computation of sharp bounds
// on the distribution of a function of dependent risks", 2012).
package lotto

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/contender/contender/games"
)

// Entries returns at most n entries, each of which sends the whole army. Some
// value must be positive. If ctx ends first, they are further from an equilibrium.
func Entries(ctx context.Context, values []int64, army int64, n int, rng *games.Rand) [][]int64 {
	var total int64
	for _, value := range values {
		total += value
	}
	if richest := slices.Max(values); 2*richest >= total || army == 0 {
		// Nothing beats sending everyone to a town that is worth all the rest.
		entry := make([]int64, len(values))
		entry[slices.Index(values, richest)] = army
		return [][]int64{entry}
	}
	columns := make([][]int64, len(values))
	for town, s := range spreads(values, army) {
		for i := range n {
			columns[town] = append(columns[town], s.quantile((float64(i)+0.5)/float64(n)))
		}
	}
	entries := arrange(ctx, columns, army, rng)
	for _, entry := range entries {
		fit(entry, army, rng)
	}
	return entries
}

// A spread is a distribution of soldiers in which every two amounts in a row have a
// chance of 1/spread between them, so that each further soldier gains the same against it.
// Its fraction is the even amount's share of that chance, and its whole part is its mean.
type spread float64

func (s spread) mean() int64 { return int64(s) }

func (s spread) quantile(share float64) int64 {
	_, even := math.Modf(float64(s))
	pair, within := math.Modf(float64(share * float64(s)))
	if within > even {
		return 2*int64(pair) + 1
	}
	return 2 * int64(pair)
}

// spreads returns spreads in proportion to the values, which makes a soldier
// worth the same in every town. Their means add up to the army.
func spreads(values []int64, army int64) []spread {
	low, high := 0.0, float64(army)
	for range 100 {
		middle, sent := (low+high)/2, int64(0)
		for _, value := range values {
			sent += spread(min(middle*float64(value), float64(army))).mean()
		}
		if sent < army {
			low = middle
		} else {
			high = middle
		}
	}
	// Several means may step up between low and high. Only as many do as the army allows.
	all, spare := make([]spread, len(values)), army
	for town, value := range values {
		all[town] = spread(low * float64(value))
		spare -= all[town].mean()
	}
	for town, value := range values {
		if wider := spread(high * float64(value)); wider.mean() > all[town].mean() && spare > 0 {
			all[town], spare = wider, spare-1
		}
	}
	return all
}

// arrange deals rising columns out to entries. Town after town, the greatest amounts
// go to the entries that send fewest elsewhere, for as long as that evens their totals out.
func arrange(ctx context.Context, columns [][]int64, army int64, rng *games.Rand) [][]int64 {
	type row struct {
		sent  []int64
		total int64
	}
	rows := make([]row, len(columns[0]))
	for i := range rows {
		rows[i].sent = make([]int64, len(columns))
	}
	sweep := func(sorted bool) (misfit int64) {
		for town, column := range columns {
			for i := range rows {
				rows[i].total -= rows[i].sent[town]
			}
			rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
			if sorted && ctx.Err() == nil {
				slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.total, a.total) })
			}
			for i, sent := range column {
				rows[i].sent[town], rows[i].total = sent, rows[i].total+sent
			}
		}
		for _, r := range rows {
			misfit += max(r.total-army, army-r.total)
		}
		return misfit
	}
	for before, now := int64(math.MaxInt64), sweep(false); now < before && ctx.Err() == nil; {
		before, now = now, sweep(true)
	}
	entries := make([][]int64, len(rows))
	for i := range rows {
		entries[i] = rows[i].sent
	}
	return entries
}

// fit makes an entry send exactly the army, by changing towns that it contests.
func fit(entry []int64, army int64, rng *games.Rand) {
	spare := army
	for _, sent := range entry {
		spare -= sent
	}
	for spare != 0 {
		if town := rng.IntN(len(entry)); entry[town] > 0 || spare == army {
			change := max(spare, -entry[town])
			entry[town], spare = entry[town]+change, spare-change
		}
	}
}
