package spec

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/tomlfile"
)

// RulePrefix begins the key of a game's parameter, as in set.shield_factor.
const RulePrefix = "set."

// A Setup holds the keys that may differ from arm to arm.
type Setup struct {
	RuleSet    tomlfile.Pair
	Parameters []tomlfile.Pair // keyed without RulePrefix

	Settings       evolve.Settings
	Against, Start string // names of fields
	Budget         int64  // of matches
	recordEvery    int
	Study          string
}

// keys checks each value's type. Whether values suit each other is for evolve to say.
func (s *Setup) keys() []key {
	const most = math.MaxInt32
	count := func(to *int) func(tomlfile.Value) error { return whole(to, 1, most) }
	countOrNone := func(to *int) func(tomlfile.Value) error { return whole(to, 0, most) }
	g := &s.Settings
	return []key{
		{"rules", words(&s.RuleSet.Text)},
		{"model", words((*string)(&g.Model))},
		{"population", whole(&g.Population, 2, limit.Population)},
		{"generations", whole(&g.Generations, 1, limit.Generations)},
		{"budget", whole(&s.Budget, 1, 1<<53)},
		{"record_every", count(&s.recordEvery)},
		{"events", count(&g.Events)},
		{"cooling", optional(&g.Cooling, chance)},
		{"map", words(&g.Map)},
		{"parents", words((*string)(&g.Parents))},
		{"selection", count(&g.Selection)},
		{"elite", optional(&g.Elite, countOrNone)},
		{"crossover", words(&g.Crossover)},
		{"mutation", words(&g.Mutation)},
		{"crossover_rate", optional(&g.CrossoverRate, chance)},
		{"mutation_rate", optional(&g.MutationRate, chance)},
		{"islands", count(&g.Islands)},
		{"migrate_every", count(&g.MigrateEvery)},
		{"migrants", optional(&g.Migrants, countOrNone)},
		{"against", words(&s.Against)},
		{"start", words(&s.Start)},
		{"opponents", words((*string)(&g.Opponents))},
		{"sample", count(&g.Sample)},
		{"archive", optional(&g.Archive, countOrNone)},
		{"repeats", whole(&g.Repeats, 1, limit.Repeats)},
		{"exact", yesNo(&g.Exact)},
		{"schedule", words((*string)(&g.Schedule))},
		{"scoring", words((*string)(&g.Scoring))},
		{"local_search", optional(&g.LocalSearch, chance)},
		{"niching", optional(&g.Niching, yesNo)},
		{"restart", optional(&g.Restart, countOrNone)},
		{"study", words(&s.Study)},
	}
}

func optional[T any](to **T, store func(*T) func(tomlfile.Value) error) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		*to = new(T)
		return store(*to)(v)
	}
}

// Fill stores pairs in a setup that has none yet. Others are the table's other
// keys, to offer for a slip. Every aid to search is off unless a pair turns it
// on, so that an experiment has in it only what its file says.
func (s *Setup) Fill(pairs []tomlfile.Pair, others ...key) error {
	s.Settings = evolve.Settings{
		Islands: 1, Archive: new(0), LocalSearch: new(0.0), Niching: new(false), Restart: new(0),
		Yardstick: new(0), Finalists: new(0), Polish: new(false),
	}
	var plain []tomlfile.Pair
	for _, pair := range pairs {
		if name, ok := strings.CutPrefix(pair.Key, RulePrefix); ok {
			s.Parameters = append(s.Parameters, tomlfile.Pair{Key: name, Line: pair.Line, Value: pair.Value})
		} else {
			plain = append(plain, pair)
		}
	}
	s.RuleSet.Line = lineOf(pairs, "rules", 1)
	if err := fill(plain, slices.Concat(s.keys(), others)); err != nil {
		return err
	}
	const budgetedGenerations = 100_000 // ends a run that has stopped spending
	if s.Budget > 0 {
		s.Settings.Generations = cmp.Or(s.Settings.Generations, budgetedGenerations)
	}
	return nil
}

// Marks returns where a run is recorded: at some generations or, under a
// budget, at even steps of the matches spent. The last is the run's end.
func (s *Setup) Marks() []int64 {
	end, every := s.span()
	var marks []int64
	for mark := int64(0); mark < end; mark += every {
		marks = append(marks, mark)
	}
	return append(marks, end)
}

// span returns the last mark and the step between marks.
func (s *Setup) span() (end, every int64) {
	const usualMarks = 100
	end = cmp.Or(s.Budget, int64(s.Settings.Generations))
	return end, cmp.Or(int64(s.recordEvery), max(1, (end+usualMarks-1)/usualMarks))
}

// RulesKey is the same for two setups if they write their rules alike.
func (s *Setup) RulesKey() string {
	key := strconv.Quote(s.RuleSet.Text)
	for _, pair := range s.Parameters {
		key += fmt.Sprintf(" %q %q", pair.Key, pair.String())
	}
	return key
}
