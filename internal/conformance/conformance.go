// Package conformance checks that a game keeps the contract of package games. Package
// gametest offers that to tests, and describes it. This one does not import testing.
package conformance

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// A Result is how one check ended. Err is nil if it passed.
type Result struct {
	Name string
	Err  error
}

// Check runs every check that applies to a game, on the given entries and on random ones.
// If ctx ends, it soon returns the cause.
func Check[E any](ctx context.Context, game games.Game[E], entries ...E) (results []Result, err error) {
	defer parallel.Recover(&err)
	able := games.CapabilitiesOf(game)
	s := subject[E]{ctx: ctx, game: able, info: able.Info, entries: slices.Clone(entries)}
	if able.Breeds {
		rng := seed.For("entries").Rand()
		for range 8 {
			s.entries = append(s.entries, able.Random(&rng))
		}
	}
	if len(s.entries) < 2 {
		return []Result{run("methods", s.checkMethods)}, errors.New("a game that cannot breed needs at least two entries to be checked with")
	}
	for _, check := range []struct {
		name    string
		applies bool
		run     func() error
	}{
		{"methods", true, s.checkMethods},
		{"notation", true, s.checkNotation},
		{"screening", true, s.checkScreening},
		{"operators", able.Breeds, s.checkOperators},
		{"neighbours", able.Neighbourer != nil, s.checkNeighbours},
		{"descriptions", true, s.checkDescriptions},
		{"matches", true, s.checkMatches},
		{"long series", able.LongSeries != nil, s.checkLongSeries},
		{"seats", true, s.checkSeats},
		{"batches", able.Batcher != nil, s.checkBatches},
		{"pipelines", able.Pipeliner != nil, s.checkPipeliner},
		{"expectations", able.Expecter != nil, s.checkExpectations},
		{"workers", true, s.checkWorkers},
		{"costs", true, s.checkCosts},
		{"groups", able.GroupPlayer != nil, s.checkGroups},
		{"live play", able.LivePlayer != nil, s.checkLivePlay},
		{"local search", able.Batcher != nil, s.checkImprover},
		{"listing", able.Enumerator != nil, s.checkListing},
		{"sifting", able.Sifter != nil, s.checkSifter},
		{"adapting", able.Adapter != nil, s.checkAdapter},
		{"proofs", able.Prover != nil, s.checkProver},
		{"replies", able.Replier != nil, s.checkReplier},
		{"constant sum", s.info.ConstantSum, s.checkConstantSum},
		{"grid", able.Coarsener != nil, s.checkCoarsener},
		{"mixes", able.Mixer != nil, s.checkMixer},
		{"parts", able.PartScorer != nil, s.checkParts},
		{"advice", able.Adviser != nil, s.checkAdvice},
		{"studies", able.Analyser != nil, s.checkStudies},
		{"curves", able.RuleCharter != nil, s.checkCurves},
		{"players", able.PlayerNamer != nil, s.checkPlayers},
		{"resizing", able.Resizer != nil, s.checkResizer},
		{"carrying", able.Crowd.Carry != nil, s.checkCarry},
		{"headings", true, s.checkHeadings},
	} {
		if check.applies && ctx.Err() == nil {
			results = append(results, run(check.name, check.run))
		}
	}
	return results, context.Cause(ctx)
}

// CheckMatches runs only the checks of how matches end, on two or more entries. It is for
// a game file, whose program does nothing else. It ends with the first check that fails, since each rests on the last.
func CheckMatches[E any](game games.Game[E], entries []E) []Result {
	able := games.CapabilitiesOf(game)
	s := subject[E]{ctx: context.Background(), game: able, info: able.Info, entries: entries}
	results := []Result{run("matches", s.checkMatches)}
	if results[0].Err == nil {
		results = append(results, run("seats", s.checkSeats))
	}
	if s.info.ConstantSum && results[len(results)-1].Err == nil {
		results = append(results, run("constant sum", s.checkConstantSum))
	}
	return results
}

const seed games.Seed = 1

// A subject is a game under test.
type subject[E any] struct {
	ctx     context.Context
	game    *games.Capabilities[E]
	info    games.Info
	entries []E
}

// run runs a check, which may panic.
func run(name string, check func() error) Result { return Result{name, parallel.Guard(check)} }

// mend returns advice in the terms that the game was written in.
func (s subject[E]) mend(inGo, inGameFile string) string {
	if s.info.Rules.GameFile != (games.Script{}) {
		return inGameFile
	}
	return inGo
}

// runFor runs work under a context that ends after a time, and reports whether it finished before that.
func runFor[T any](limit time.Duration, work func(context.Context) (T, error)) (_ T, inTime bool, _ error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	var result, none T
	done := make(chan error, 1)
	go func() { done <- parallel.Guard(func() (err error) { result, err = work(ctx); return err }) }()
	select {
	case err := <-done:
		return result, ctx.Err() == nil, err
	case <-time.After(limit + stopTime):
		return none, false, fmt.Errorf("it is still running %v after its context ended; check ctx.Err in its loops", stopTime)
	}
}

// spell lists entries for a message.
func (s subject[E]) spell(entries ...E) string {
	notations := make([]string, len(entries))
	for i, entry := range entries {
		notations[i] = s.game.Format(entry)
	}
	return strings.Join(notations, " and ")
}

// eachPair tries every entry against itself and against the next.
func (s subject[E]) eachPair(check func(a, b E, seed games.Seed) error) error {
	return s.somePairs(2*len(s.entries), check)
}

// somePairs is eachPair for only the first so many pairs.
func (s subject[E]) somePairs(count int, check func(a, b E, seed games.Seed) error) error {
	for pair := range min(count, 2*len(s.entries)) {
		if s.ctx.Err() != nil {
			return context.Cause(s.ctx)
		}
		i, step := pair/2, pair%2
		a, b := s.entries[i], s.entries[(i+step)%len(s.entries)]
		if err := check(a, b, seed.Key(i).Key(step)); err != nil {
			return fmt.Errorf("%s against %s: %w", s.game.Format(a), s.game.Format(b), err)
		}
	}
	return nil
}
