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
