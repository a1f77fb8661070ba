package blotto

import (
	"fmt"
	"testing"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
)

// BenchmarkBatch scores entries against a field by the fastest kernel, and
// reports its speed over the plain Go kernel's and over one match at a time.
func BenchmarkBatch(b *testing.B) {
	for _, size := range sizes() {
		if len(size.rules.Values) < 4 || size.rules.Soldiers < 30 {
			continue
		}
		b.Run(size.name, func(b *testing.B) {
			g, rng := open(b, size.rules), games.Seed(1).Rand()
			field := variedField(b, g, 4096, &rng)
			rows := make([]games.Row[Entry], 256)
			for i := range rows {
				rows[i] = games.Row[Entry]{Entry: field[i], To: len(field)}
			}
			fast, plain := g.newBatch(field), g.newBatch(field)
			plain.AVX2 = false
			rate := func(batch games.Batch[Entry], rows []games.Row[Entry], best *float64) {
				start := time.Now()
				batch.Play(rows, 1, nil)
				*best = max(*best, float64(len(rows)*len(field))/time.Since(start).Seconds())
			}
			var fastRate, plainRate, playRate float64
			for b.Loop() {
				rate(fast, rows, &fastRate)
				rate(plain, rows[:32], &plainRate)
				rate(games.PlainBatch(g, field), rows[:2], &playRate)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(fastRate/1e9, "Gmatches/s")
			b.ReportMetric(fastRate/plainRate, "x-plain-kernel")
			b.ReportMetric(fastRate/playRate, "x-Play")
		})
	}
}

// BenchmarkRoundRobin counts n(n-1) matches, on one worker.
func BenchmarkRoundRobin(b *testing.B) {
	for _, n := range []int{200, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			g, rng := open(b, DefaultRules()), games.Seed(1).Rand()
			entries := genomes(g, n, &rng)
			for b.Loop() {
				if _, err := arena.RoundRobin(b.Context(), games.CapabilitiesOf(g), entries, arena.Options{Workers: 1}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.N)*float64(n)*float64(n-1)/b.Elapsed().Seconds()/1e9, "Gmatches/s")
		})
	}
}

func BenchmarkPrepare(b *testing.B) {
	g, rng := open(b, DefaultRules()), games.Seed(1).Rand()
	entries := genomes(g, 10_000, &rng)
	for b.Loop() {
		g.Batch(entries)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(entries)), "ns/entry")
}
