package analysis

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A Trait is how one of a game's traits is spread among a round's entrants.
type Trait struct {
	Name string  `json:"trait"`
	Unit string  `json:"unit"`
	Mean float64 `json:"mean"`
	// Quartiles are the least values that a quarter, half and three quarters of them do not exceed.
	Quartiles [3]float64 `json:"quartiles"`
	// Histogram has the same bins in every round.
	Histogram Histogram `json:"histogram"`
}

// A Histogram counts entrants in bins of one width. Each holds its lower edge, and not its upper.
type Histogram struct {
	From   float64 `json:"from"`
	Width  float64 `json:"width"`
	Counts []int   `json:"counts"`
	// Whole says that each bin holds one whole number, its lower edge.
	Whole bool `json:"-"`
}

// Edge returns where a bin starts.
func (h Histogram) Edge(bin int) float64 {
	return stats.Digits(h.From+float64(float64(bin)*h.Width), 12)
}

// traits returns each round's, which are none if the game has none.
func (p *pool[E]) traits() [][]Trait {
	rounds := slices.Repeat([][]Trait{{}}, len(p.rounds))
	if p.game.Profiler == nil {
		return rounds
	}
	traits := p.game.Profiler.Traits()
	profiles := make([]float64, len(p.entries)*len(traits))
	for i, entry := range p.entries {
		p.game.Profiler.Profile(entry, profiles[i*len(traits):][:len(traits)])
	}
	values := make([]value, len(p.entries))
	for t, trait := range traits {
		for i, m := range p.members {
			if values[i] = (value{profiles[i*len(traits)+t], m.copies}); !(math.Abs(values[i].x) <= stats.Largest) {
				games.Fail(fmt.Errorf("the game gives %s a %s of %v", text.Quote(m.notation), trait.Name, values[i].x))
			}
		}
		bins := binsFor(values)
		for r, round := range p.rounds {
			spread := spreadOf(values[round.from:round.to], round.entrants, bins)
			spread.Name, spread.Unit = trait.Name, trait.Unit
			rounds[r] = append(rounds[r], spread)
		}
	}
	return rounds
}

// A value is a trait's, and how many entrants have it.
type value struct {
	x      float64
	copies int
}

func compareValues(a, b value) int { return cmp.Compare(a.x, b.x) }

// binsFor returns an empty histogram that spans some values, with round edges.
func binsFor(values []value) Histogram {
	const mostWhole, mostBins = 120, 50
	low, high := slices.MinFunc(values, compareValues).x, slices.MaxFunc(values, compareValues).x
	whole := !slices.ContainsFunc(values, func(v value) bool { return v.x != math.Trunc(v.x) })
	h := Histogram{From: low, Width: 1, Whole: whole && high-low < mostWhole}
	if !h.Whole && high > low {
		h.Width = stats.RoundStep((high - low) / mostBins)
		h.From = stats.Digits(math.Floor(low/h.Width)*h.Width, 12)
	}
	h.Counts = make([]int, h.bin(high)+1)
	return h
}

// bin allows for rounding, so that 0.3 falls in the bin that starts at 3 × 0.1.
func (h Histogram) bin(x float64) int { return int((x-h.From)/h.Width + 1e-9) }

// spreadOf sorts the values.
func spreadOf(values []value, entrants int, bins Histogram) Trait {
	trait := Trait{Histogram: bins}
	trait.Histogram.Counts = make([]int, len(bins.Counts))
	slices.SortFunc(values, compareValues)
	passed := 0
	for _, v := range values {
		trait.Mean += float64(v.x * float64(v.copies))
		trait.Histogram.Counts[bins.bin(v.x)] += v.copies
		for q := range trait.Quartiles {
			if 4*passed < (q+1)*entrants {
				trait.Quartiles[q] = v.x
			}
		}
		passed += v.copies
	}
	trait.Mean /= float64(entrants)
	return trait
}
