package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/conformance"
	"github.com/contender/contender/internal/parallel"
)

// A Report is what [File.Check] found.
type Report struct {
	// Checks end with the first that failed, if one did.
	Checks []Check
	// Seconds is the mean time of a request, by the clock, and Stated is the file's match_seconds.
	Seconds, Stated float64
	// Timed counts the requests in that mean.
	Timed int
}

// A Check is one part of the conformance test. Err is nil if the program passed it.
type Check struct {
	Name string
	Err  error
}

// Check runs the conformance test on the program, and times it. The error is for
// a program that does not answer as it should, or for the end of ctx.
func (f *File) Check(ctx context.Context) (report Report, err error) {
	// Neither has a memory, so every match is played, in the seats and with the seed given.
	first, second := newGame(f), newGame(f)
	defer func() { err = errors.Join(err, first.Close(), second.Close()) }()
	// Closing them ends the matches that watch no context.
	return parallel.Await(ctx, func() (Report, error) { return f.check(first, second) })
}

func (f *File) check(first, second *game) (report Report, err error) {
	game, rng := games.CapabilitiesOf(first.withEntries()), games.Seed(1).Rand()
	entries := slices.Clone(f.examples)
	if !game.Breeds && len(entries) < 2 {
		return report, errors.New(`the check cannot make up entries of text; put two or more under [entry], as examples = ["one", "another"]`)
	}
	const fewest, most, matchesEach = 2, 8, 20
	for range most {
		if game.Breeds {
			entries = append(entries, game.Random(&rng))
		}
	}
	played, took := sample(first, entries)
	report.Timed = len(played) * f.requestsPerMatch()
	report.Seconds, report.Stated = took.Seconds()/float64(report.Timed), f.matchSeconds

	// A program that is much slower than it says must not be tested for hours.
	game.Info.MatchCost = max(game.Info.MatchCost, float64(took)/float64(len(played)))
	count := budget.Count(budget.Checking, matchesEach*game.Info.MatchCost, fewest, most)
	for _, result := range conformance.CheckMatches(game, entries[:min(len(entries), max(count, len(f.examples)))]) {
		report.Checks = append(report.Checks, Check(result))
	}
	if report.Checks[len(report.Checks)-1].Err == nil {
		report.Checks = append(report.Checks, Check{"processes", replay(second, played[:min(len(played), 200)])})
	}
	return report, nil
}

// sample plays matches in ever larger batches, for long enough to time them. It leaves out the program's start.
func sample(g *game, entries []Entry) (played []games.Match[Entry], took time.Duration) {
	g.Play(entries[0], entries[1], 0)
	const enough, mostMatches = 300 * time.Millisecond, 5000
	for size := 2; took < enough && len(played) < mostMatches; size *= 2 {
		batch := make([]games.Match[Entry], size)
		for i := range batch {
			n := len(played) + i
			batch[i] = games.Match[Entry]{A: entries[n%len(entries)], B: entries[(n/len(entries)+n+1)%len(entries)], Seed: games.Seed(n)}
		}
		began := time.Now()
		g.PlayAll(context.Background(), batch)
		played, took = append(played, batch...), took+time.Since(began)
	}
	return played, took
}

// replay plays matches again in a new process, and in the other order, as another worker might.
func replay(g *game, played []games.Match[Entry]) error {
	again := slices.Clone(played)
	slices.Reverse(again)
	g.PlayAll(context.Background(), again)
	slices.Reverse(again)
	for i, m := range played {
		if then, now := m.Outcome.Points, again[i].Outcome.Points; then != now {
			return fmt.Errorf("%s against %s: one seed gave %v to %v in one process, and %v to %v in another; "+
				"take nothing from the clock, earlier matches or the order of a hash table", m.A, m.B, then[0], then[1], now[0], now[1])
		}
	}
	return nil
}
