// Package analysis says what a field plays, who beats whom in it, and what would survive.
package analysis

import (
	"cmp"
	"context"
	"math"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/payoff"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
)

// A Field is one round's entrants, of which there is at least one.
type Field[E any] struct {
	Name     string
	Entrants []roster.Entrant[E]
}

// Options say how to play, and shape the Moran process.
type Options struct {
	arena.Options
	Population int      // 0 means 50
	Intensity  *float64 // nil means 1 over the span of the payoffs
	// MostEntries is how many distinct entries of a round may meet; 0 means 2,000. Memory grows with its square, and time with its cube.
	MostEntries int
}

// A Result is an analysis of some rounds. All but its Rounds and Types are about the last.
type Result struct {
	// Score names what a payoff counts, and Method says whether payoffs are exact or sampled, from so many Matches a pair.
	Score   string `json:"payoff_counts"`
	Method  string `json:"method"`
	Matches int    `json:"matches_per_pair,omitempty"`
	// Types holds each type's typical entry. Types are numbered from 1, the commonest in the last round first.
	Types  []string `json:"types"`
	Rounds []Round  `json:"rounds"`
	// Entries are the distinct ones, in the file's order.
	Entries []Entry `json:"entries"`
	// Met lists the entries that met, by position. They are the rows and columns of the matrices.
	Met []int `json:"-"`
	// Representatives counts those, if they are not all.
	Representatives int     `json:"representatives,omitempty"`
	Span            float64 `json:"-"` // of the payoffs
	Survival
	Matrices `json:"-"`
}

// Matrices have a row and a column for each entry that met.
type Matrices struct {
	Payoff payoff.Matrix `json:"payoff,omitempty"`
	// Margin is half the width of each sampled payoff's 95% interval.
	Margin   payoff.Matrix `json:"payoff_margin,omitempty"`
	Fixation payoff.Matrix `json:"fixation,omitempty"`
}

// A Round is what one field played.
type Round struct {
	Field     string   `json:"field"`
	Entrants  int      `json:"entrants"`
	Distinct  int      `json:"distinct"`
	Traits    []Trait  `json:"traits"`
	Commonest []Common `json:"commonest"`
	// Types lists those that were played. Their payoffs are by this Method, among so many entries as Met.
	Method string `json:"method"`
	Met    int    `json:"met"`
	Types  []Type `json:"types"`
}

// An Entry is a distinct entry, and its shares of what survives.
type Entry struct {
	Entry  string `json:"entry"`
	Name   string `json:"name"` // of the first to send it
	Copies int    `json:"copies"`
	Type   int    `json:"type"`
	// RepresentedBy is the entry that met the others in this one's place, and has its shares.
	RepresentedBy string `json:"represented_by,omitempty"`
	// Fitness is its mean payoff against the other entrants.
	Fitness    *float64 `json:"fitness,omitempty"`
	Nash       *float64 `json:"nash,omitempty"`
	Replicator float64  `json:"replicator"`
	LongRun    float64  `json:"long_run"`
}

// Analyse analyses at least one round, oldest first.
func Analyse[E any](ctx context.Context, game *games.Capabilities[E], fields []Field[E], opts Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	const typing, playing = 0.1, 0.6 // where these steps end, as shares of the progress
	p, err := newPool(ctx, game, fields, opts.Options)
	if err != nil {
		return nil, err
	}
	result = &Result{Score: arena.ScoreName(game.Info, game.Info.Ranking)}
	if result.Types, result.Rounds, err = p.describe(ctx); err != nil {
		return nil, err
	}
	var met *meetings
	for r := range fields {
		playOpts := opts.Part(typing, playing)
		playOpts.Progress = playOpts.Progress.Step(r, len(fields))
		if met, err = p.meet(ctx, r, cmp.Or(opts.MostEntries, 2000), playOpts); err != nil {
			return nil, err
		}
		met.compareTypes(result.Rounds[r].Types)
		result.Rounds[r].Method, result.Rounds[r].Met = met.Method, len(met.chosen)
	}
	result.addEntries(met)
	opts.Progress = opts.Progress.Part(playing, 1)
	hasEquilibrium := game.Info.Ranking != games.ByPoints || game.Info.ConstantSum || addsToConstant(met.Matrix)
	return result, result.addSurvival(ctx, met, hasEquilibrium, opts)
}

// Describe returns only what one field played: a result with Types and Rounds, and no payoffs.
func Describe[E any](ctx context.Context, game *games.Capabilities[E], field Field[E], opts arena.Options) (result *Result, err error) {
	defer parallel.Recover(&err)
	p, err := newPool(ctx, game, []Field[E]{field}, opts)
	if err != nil {
		return nil, err
	}
	result = &Result{}
	result.Types, result.Rounds, err = p.describe(ctx)
	return result, err
}

func (r *Result) addEntries(met *meetings) {
	r.Method, r.Matches, r.Met = met.Method, met.Matches, met.chosen
	r.Payoff, r.Margin, r.Span = met.Matrix, met.Margins, met.Span()
	if len(met.chosen) < len(met.members) {
		r.Representatives = len(met.chosen)
	}
	for i, m := range met.members {
		entry := Entry{Entry: m.notation, Name: m.name, Copies: m.copies, Type: m.kind + 1}
		if k := met.nearest[i]; met.chosen[k] == i {
			entry.Fitness = new(met.fitness(k))
		} else {
			entry.RepresentedBy = met.members[met.chosen[k]].notation
		}
		r.Entries = append(r.Entries, entry)
	}
}

// addsToConstant reports whether the two sides' payoffs are seen to have one sum, in a game that has not said so.
func addsToConstant(m payoff.Matrix) bool {
	rounding := 1e-9 * m.Span()
	for i, row := range m {
		for j := range row[:i+1] {
			if math.Abs(m[i][j]+m[j][i]-(m[0][0]+m[0][0])) > rounding {
				return false
			}
		}
	}
	return len(m) > 1
}
