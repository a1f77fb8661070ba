package tournament

import (
	"io"
	"testing"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// BenchmarkRoundRobin sets 100,000 Blotto entries' standings, ranked and
// printed, beside their matches alone.
func BenchmarkRoundRobin(b *testing.B) {
	game, entries := armies(b, 100_000)
	field := fieldOf(entries...)
	var matches, whole time.Duration
	for b.Loop() {
		start := time.Now()
		if _, err := arena.RoundRobin(b.Context(), games.CapabilitiesOf(game), entries, arena.Options{Workers: 1}); err != nil {
			b.Fatal(err)
		}
		matches += time.Since(start)
		start = time.Now()
		if err := mustRun(b, game, field, Options{Workers: 1}).WriteStandings(io.Discard, 1); err != nil {
			b.Fatal(err)
		}
		whole += time.Since(start)
	}
	b.ReportMetric(float64(whole)/float64(matches), "whole/matches")
}

// BenchmarkFitness is one generation of 300: among themselves, and each entering a field of 1,000.
func BenchmarkFitness(b *testing.B) {
	war, entries := armies(b, 1300)
	b.Run("blotto", func(b *testing.B) { benchmarkFitness(b, war, entries[:300], entries[300:]) })
	game, ships := fleet(b, 1300)
	b.Run("sunburn", func(b *testing.B) { benchmarkFitness(b, game, ships[:300], ships[300:]) })
}

func benchmarkFitness[E any](b *testing.B, game games.Game[E], population, field []E) {
	for _, schedule := range []Schedule{Basic, Complete, League} {
		opts := Options{Schedule: schedule, Workers: 1}
		b.Run("Scores/"+string(schedule), func(b *testing.B) {
			for b.Loop() {
				if _, err := Scores(b.Context(), game, population, opts); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run("ScoresAgainst/"+string(schedule), func(b *testing.B) {
			for b.Loop() {
				if _, err := ScoresAgainst(b.Context(), game, population, field, opts); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
