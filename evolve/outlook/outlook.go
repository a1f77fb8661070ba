// Package outlook says how likely an entry is to win a contest whose field is
// known only through a model, by playing that contest many times over.
//
// Package forecast makes such a model, and evolve.Options takes one.
package outlook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

// A Contest says how a round robin's entrants are drawn from a modelled field.
type Contest struct {
	// Entrants counts the other entrants, and Repeats the matches of a meeting; 0 is the game's default.
	Entrants int `json:"entrants"`
	Repeats  int `json:"repeats,omitempty"`
	// Portfolio, if not 0, is how many entries will be sent in.
	Portfolio int `json:"portfolio,omitempty"`
	// Keen counts the entries at the end of the field that are by people who
	// worked at them, or adapted to past rounds. Scenarios differ in their share.
	Keen      int        `json:"keen"`
	Scenarios []Scenario `json:"scenarios"`
	// Worth and Basis are those of [games.CrowdModel].
	Worth float64 `json:"worth"`
	Basis string  `json:"basis"`
}

// A Scenario is one way that the contest may turn out.
type Scenario struct {
	Name   string  `json:"name"`
	Chance float64 `json:"chance"`
	// Keen is the share of keen entrants.
	Keen float64 `json:"keen"`
}

// Check says why a contest cannot be drawn from a field of this size.
func (c Contest) Check(field int) error {
	if field == 0 || len(c.Scenarios) == 0 || !(c.Worth > 0) {
		return errors.New("a contest needs a modelled field, a scenario and a positive worth")
	}
	for _, s := range c.Scenarios {
		if !(s.Chance > 0 && s.Chance <= 1 && s.Keen >= 0 && s.Keen <= 1) {
			return fmt.Errorf("a scenario needs a chance above 0 and a keen share, neither over 1, not %v and %v", s.Chance, s.Keen)
		}
	}
	return cmp.Or(
		limit.Check("Contest.Entrants", c.Entrants, 1, limit.Entries),
		limit.Check("Contest.Repeats", c.Repeats, 0, limit.Repeats),
		limit.Check("Contest.Portfolio", c.Portfolio, 0, limit.Portfolio),
		limit.Check("Contest.Keen", c.Keen, 0, field),
	)
}

// An Outlook is how one entry does over the simulated contests, if it alone joins
// them. Its place is 1 more than the number of entrants with a higher score.
type Outlook struct {
	// First and TopTenth are the chances of those places.
	First    float64 `json:"first"`
	TopTenth float64 `json:"top_tenth"`
	// Median is its place, and Low to High an 80% interval for that.
	Median int `json:"median"`
	Low    int `json:"low"`
	High   int `json:"high"`
}

// A Summary is the outlook of some entries.
type Summary struct {
	// Contests counts those simulated, of which every chance is a share.
	Contests int `json:"contests"`
	// Rivals is how many played in each, if that was fewer than the entrants. Each
	// then stands for several, and a chance of coming first is an upper bound.
	Rivals  int       `json:"rivals,omitempty"`
	Entries []Outlook `json:"entries"`
	// AnyFirst is the chance that at least one of the entries would come first.
	AnyFirst float64 `json:"any_first"`
	// Scenarios holds the first entry's outlook in each, or the zero value in one that was never drawn.
	Scenarios []Outlook `json:"scenarios"`
}

// Options say how to simulate. The zero value is ready to use.
type Options struct {
	Seed    games.Seed
	Workers int // 0 means one per core
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// Assess returns the outlook of at least one entry. The contests depend on the seed, and not on the
// entries. If ctx ends first, it returns ctx's cause, with a summary of any that it had finished.
func Assess[E any](ctx context.Context, game games.Game[E], entries, field []E, contest Contest, opts Options) (s Summary, err error) {
	defer parallel.Recover(&err)
	opts.Seed = opts.Seed.For("outlook")
	results, err := simulate(ctx, games.CapabilitiesOf(game), entries, field, contest, usualEntries, opts)
	if s.Contests = len(results); s.Contests == 0 {
		return s, err
	}
	if rivals := results[0].rivals; rivals < contest.Entrants {
		s.Rivals = rivals
	}
	for i := range entries {
		s.Entries = append(s.Entries, contest.outlook(results, i))
	}
	for k := range contest.Scenarios {
		s.Scenarios = append(s.Scenarios, contest.outlook(slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.scenario != k }), 0))
	}
	won := 0
	for _, r := range results {
		if slices.Min(r.places) == 1 {
			won++
		}
	}
	s.AnyFirst = float64(won) / float64(len(results))
	return s, err
}

func (c Contest) outlook(results []result, entry int) Outlook {
	if len(results) == 0 {
		return Outlook{}
	}
	places := make([]int, len(results))
	for i, r := range results {
		places[i] = int(r.places[entry])
	}
	slices.Sort(places)
	within := func(place int) float64 {
		count, _ := slices.BinarySearch(places, place+1)
		return float64(count) / float64(len(places))
	}
	tail := len(places) / 10
	return Outlook{within(1), within(max((c.Entrants+1)/10, 1)), places[len(places)/2], places[tail], places[len(places)-1-tail]}
}

// Rank orders candidates by how often they come first or close, best first. For
// a portfolio, each of its entries is the one that adds most to those before it.
// It plays other contests than [Assess] does, so that choosing does not flatter an outlook.
func Rank[E any](ctx context.Context, game games.Game[E], candidates, field []E, contest Contest, opts Options) (ranked []E, err error) {
	defer parallel.Recover(&err)
	opts.Seed = opts.Seed.For("choice")
	results, err := simulate(ctx, games.CapabilitiesOf(game), candidates, field, contest, len(candidates), opts)
	if err != nil {
		return nil, err
	}
	// A place is worth half of first when one entrant in 50 is ahead. Counting only
	// wins would choose by a few lucky contests, and ignore how badly an entry can do.
	half := max(float64(contest.Entrants)/50, 1)
	reached, gains := make([]float64, len(results)), make([]float64, len(candidates))
	prize := func(r result, i int) float64 { return half / (half + float64(r.places[i]-1)) }
	order := make([]int, len(candidates))
	for i := range order {
		order[i] = i
	}
	for chosen := range min(max(contest.Portfolio, 1), len(order)) {
		clear(gains)
		for d, r := range results {
			for i := range gains {
				gains[i] += max(prize(r, i)-reached[d], 0)
			}
		}
		slices.SortStableFunc(order[chosen:], func(a, b int) int { return cmp.Compare(gains[b], gains[a]) })
		for d, r := range results {
			reached[d] = max(reached[d], prize(r, order[chosen]))
		}
	}
	for _, i := range order {
		ranked = append(ranked, candidates[i])
	}
	return ranked, nil
}
