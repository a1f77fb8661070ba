package blotto

import (
	"context"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

func scoreAgainst(b *batch, entry Entry) float64 {
	rows := []games.Row[Entry]{{Entry: entry, To: len(b.opponents)}}
	b.Play(rows, 1, nil)
	return games.ByWinsAndTies.Score(rows[0].Total)
}

func bruteForce(g *game, field []Entry) (best float64) {
	b := g.newBatch(field)
	for entry := range g.everyGenome {
		best = max(best, scoreAgainst(b, entry))
	}
	return best
}

// prove also checks that the entry is legal and has the score claimed for it.
func prove(ctx context.Context, tb testing.TB, g *game, field []Entry, start Entry, workers int, progress func(float64)) games.Proof[Entry] {
	tb.Helper()
	proof, err := g.Prove(ctx, field, start, games.ProofOptions{Workers: workers, Progress: progress})
	if err != nil {
		tb.Fatal(err)
	}
	if score := scoreAgainst(g.newBatch(field), parse(tb, g, g.Format(proof.Entry))); score != proof.Score {
		tb.Errorf("%s scores %v, not the %v claimed", g.Format(proof.Entry), score, proof.Score)
	}
	return proof
}

func TestProveAgreesWithBruteForce(t *testing.T) {
	rng := games.Seed(4).Rand()
	for range 60 {
		towns := 1 + rng.IntN(6)
		rules := Rules{
			Soldiers:  rng.IntN([]int{50, 2000, 200, 45, 22, 15}[towns-1]),
			HoldBack:  rng.IntN(2) == 0,
			Fractions: rng.IntN(2) == 0,
			Values:    []int{1 + rng.IntN(9)},
		}
		for most := []int{3, 10, 10, 500, 1 << 20, 1<<31 - 1}[rng.IntN(6)]; len(rules.Values) < towns; {
			rules.Values = append(rules.Values, rng.IntN(most))
		}
		g := open(t, rules)
		field := variedField(t, g, []int{0, 1, 7, 60, 300, 2500}[rng.IntN(6)], &rng)
		start, want := g.Random(&rng), bruteForce(g, field)
		alone := prove(t.Context(), t, g, field, start, 1, nil)
		if !alone.Proved || alone.Score != want || alone.Bound != want {
			t.Fatalf("%+v, %d opponents: got %+v, want a proof of %v", rules, len(field), alone, want)
		}
		if shared := prove(t.Context(), t, g, field, start, 7, nil); g.Format(shared.Entry) != g.Format(alone.Entry) {
			t.Fatalf("%+v: seven workers give %s, one gives %s", rules, g.Format(shared.Entry), g.Format(alone.Entry))
		}
	}
}

// Small rules leave little to search once they are divided into jobs, so this searches them as one.
func TestSearchAgreesWithBruteForce(t *testing.T) {
	rng := games.Seed(5).Rand()
	for _, rules := range []Rules{
		{Soldiers: 20, Values: upTo(7)},
		{Soldiers: 24, Values: []int{1, 1, 1, 1, 1, 1}, HoldBack: true, Fractions: true},
		{Soldiers: 126, Values: []int{30, 31, 32, 34}},
		{Soldiers: 600, Values: []int{2, 3, 4}, Fractions: true},
		{Soldiers: 30, Values: []int{50_000, 60_001, 70_000, 30_000, 11}},
		{Soldiers: 20, Values: []int{1 << 30, 1<<30 + 1, 1 << 29, 1 << 28, 3 << 28}},
	} {
		g := open(t, rules)
		field := variedField(t, g, 600, &rng)
		want := bruteForce(g, field)
		for _, avx2 := range []bool{false, hasAVX2} {
			p := g.newProof(field, g.Random(&rng))
			p.field.avx2 = avx2
			p.search(p.everything, 0)
			if got := scoreAgainst(p.field, g.sendAll(p.best)); got != want {
				t.Errorf("%+v, AVX2 %t: the best found scores %v, want %v", rules, avx2, got, want)
			}
		}
	}
}

// The search is right only if trimming keeps an entry whose loss is exactly the slack.
func TestTrimKeepsEveryEntryWithinTheSlack(t *testing.T) {
	rng := games.Seed(10).Rand()
	for _, size := range sizes() {
		g := open(t, size.rules)
		p := g.newProof(variedField(t, g, 300, &rng), g.Random(&rng))
		s, all := p.newSearch(0), p.wholeFront()
		for range 300 {
			// Draw a legal entry on the ladder, and a box around it.
			entry, b, reach := slices.Clone(p.everything), slices.Clone(p.everything), 1<<rng.IntN(7)
			for town, sent := range g.Random(&rng).soldiers {
				for p.rungs[entry[town].high].soldiers > int64(sent) {
					entry[town].high--
				}
				b[town].low = max(b[town].low, entry[town].high-int32(rng.IntN(reach)))
				b[town].high = min(b[town].high, entry[town].high+int32(rng.IntN(reach)))
			}
			if p.tighten(b); p.excess(b) <= 0 {
				continue
			}
			slack := s.scoreTop(b, all) - p.net(p.top(entry))
			s.measure(b, all, p.excess(b))
			kept := s.trim(b, slack)
			for town, side := range b {
				kept = kept && side.low <= entry[town].high && entry[town].high <= side.high
			}
			if !kept {
				t.Fatalf("%s: trimming loses %v", size.name, p.top(entry))
			}
		}
	}
}

func TestStoppedProofGivesAValidBound(t *testing.T) {
	g, rng := open(t, Rules{Soldiers: 22, Values: upTo(6)}), games.Seed(6).Rand()
	field := genomes(g, 500, &rng)
	best := bruteForce(g, field)
	for i, stopAt := range slices.Repeat([]float64{0, 0.001, 0.02, 0.1, 0.9}, 2) {
		start := parse(t, g, []string{"22,0,0,0,0,0", "1,2,3,4,5,7"}[i/5])
		ctx, stop := context.WithCancel(t.Context())
		if stopAt == 0 {
			stop()
		}
		proof := prove(ctx, t, g, field, start, 1, func(share float64) {
			if share >= stopAt {
				stop()
			}
		})
		stop()
		if proof.Score > best || proof.Bound < best || proof.Bound > float64(len(field)) || proof.Proved != (proof.Score == proof.Bound) {
			t.Errorf("stopped at %v: %+v, but the best score is %v", stopAt, proof, best)
		}
		if stopAt == 0 && proof.Proved {
			t.Error("a proof that never started is proved")
		}
	}
}

func TestProveKeepsAnOptimalStart(t *testing.T) {
	g := open(t, DefaultRules())
	start := parse(t, g, "9,10,10,10,10,10,10,10,10,11")
	proof := prove(t.Context(), t, g, []Entry{parse(t, g, "100,0,0,0,0,0,0,0,0,0")}, start, 2, nil)
	if !proof.Proved || g.Format(proof.Entry) != g.Format(start) {
		t.Errorf("got %+v, want the start, proved", proof)
	}
}

func TestFallKernelsAgree(t *testing.T) {
	rng := games.Seed(7).Rand()
	for _, size := range sizes() {
		g := open(t, size.rules)
		field, top := variedField(t, g, 256, &rng), g.Random(&rng).soldiers
		b, town := g.newBatch(field), rng.IntN(g.towns())
		standing, rest := make([]uint64, b.length), make([]uint64, b.length)
		for i := range standing {
			standing[i] = rng.Uint64() & b.ones
		}
		var codes []uint64
		for _, part := range []int32{1, 2, 3, 50} {
			codes = append(codes, b.splat(b.code(town, top[town]/part)))
		}
		fall := func(avx2 bool) (next []uint64, losses []int) {
			b.avx2, next, losses = avx2, make([]uint64, b.length), []int{1, 1, 1, 1}
			b.fall(standing, next, b.marginsOf(top), rest, b.column(town), b.weights[town], codes, losses)
			return next, losses
		}
		plainNext, plainLosses := fall(false)
		if next, losses := fall(hasAVX2); !slices.Equal(next, plainNext) || !slices.Equal(losses, plainLosses) {
			t.Errorf("%s: losses %v, plain %v; the same lanes stand: %t", size.name, losses, plainLosses, slices.Equal(next, plainNext))
		}
	}
}
