package blotto

import (
	"context"
	"iter"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// everyScoring returns rules under each ranking and tie rule.
func everyScoring(rules Rules) (all []Rules) {
	for _, rules.Ranking = range []string{"record", "wins", "points", "net"} {
		for _, rules.Ties = range []string{"none", "split"} {
			all = append(all, rules)
		}
	}
	return all
}

// everyEntry yields all entries in whole soldiers, with those that hold some back if the rules allow it.
func everyEntry(g *game) iter.Seq[Entry] {
	if !g.rules.HoldBack {
		return g.everyGenome
	}
	withHome := *g
	withHome.rules.Values = append(slices.Clone(g.rules.Values), 0)
	return func(yield func(Entry) bool) {
		withHome.everyGenome(func(e Entry) bool { return yield(Entry{soldiers: e.soldiers[:g.towns()]}) })
	}
}

func bruteForce(g *game, field []Entry) (best float64) {
	b, best := g.newBatch(field), math.Inf(-1)
	for entry := range everyEntry(g) {
		best = max(best, b.score(entry))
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
	if score := g.newBatch(field).score(parse(tb, g, g.Format(proof.Entry))); score != proof.Score {
		tb.Errorf("%s scores %v, not the %v claimed", g.Format(proof.Entry), score, proof.Score)
	}
	return proof
}

func TestProveAgreesWithBruteForce(t *testing.T) {
	rng := games.Seed(4).Rand()
	for i := range 96 {
		towns := 1 + rng.IntN(6)
		rules := Rules{
			Soldiers: rng.IntN([]int{50, 2000, 200, 45, 22, 15, 11}[towns-1+i/8%2]),
			HoldBack: i/8%2 == 1,
			Values:   []int{1 + rng.IntN(9)},
		}
		for most := []int{3, 10, 10, 500, 1 << 20, 1<<31 - 1}[rng.IntN(6)]; len(rules.Values) < towns; {
			rules.Values = append(rules.Values, rng.IntN(most))
		}
		rules = everyScoring(rules)[i%8]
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

// The opponents send halves, so entries in tenths can tie or just beat any of them in up to five towns.
func TestProveCoversFractions(t *testing.T) {
	rng := games.Seed(11).Rand()
	for i := range 160 {
		towns := 2 + rng.IntN(3)
		rules := Rules{Soldiers: 1 + rng.IntN([]int{30, 6, 2, 2}[towns-2+i/8%2]), HoldBack: i/8%2 == 1, Fractions: true, Values: []int{1 + rng.IntN(4)}}
		for len(rules.Values) < towns {
			rules.Values = append(rules.Values, rng.IntN(5))
		}
		g := open(t, everyScoring(rules)[i%8])
		parts := func(each int) *game {
			return open(t, Rules{Soldiers: each * rules.Soldiers, Values: rules.Values, HoldBack: rules.HoldBack})
		}
		inParts := func(entry Entry, each int) Entry {
			var units []int64
			for _, sent := range entry.soldiers {
				units = append(units, int64(sent)*100/int64(each))
			}
			return g.fromUnits(units)
		}
		var field []Entry
		each := 1 + rng.IntN(2)
		for _, entry := range genomes(parts(each), 1+rng.IntN(25), &rng) {
			if rules.HoldBack && rng.IntN(3) == 0 {
				entry.soldiers[rng.IntN(towns)] = 0
			}
			field = append(field, parse(t, g, inParts(entry, each).String()))
		}
		want := math.Inf(-1)
		for entry := range everyEntry(parts(10)) {
			entry := inParts(entry, 10)
			var total games.Outcome
			for _, opponent := range field {
				total.Add(g.Play(entry, opponent, 0))
			}
			want = max(want, g.ranking.Score(total))
		}
		if got := prove(t.Context(), t, g, field, g.Random(&rng), 2, nil); !got.Proved || got.Score != want {
			t.Fatalf("%+v against %v: got %+v, want a proof of %v", g.rules, field, got, want)
		}
	}
}

// These amounts are too long for the proofs' costs, which make both towns seem within reach.
func TestProveIsExactWithLongFractions(t *testing.T) {
	for _, places := range []int{30, limit.Decimals - 1} {
		zeros, nines := strings.Repeat("0", places-1), strings.Repeat("9", places-1)
		for _, rules := range everyScoring(Rules{Soldiers: 2, Values: []int{1, 1}, HoldBack: true, Fractions: true}) {
			g := open(t, rules)
			for last, fits := range map[string]bool{"7": true, "9": false} {
				field := []Entry{parse(t, g, "1."+zeros+"2,0"), parse(t, g, "0,0."+nines+last)}
				got := prove(t.Context(), t, g, field, parse(t, g, "2,0"), 1, nil)
				all := g.ranking.Score(games.Outcome{Wins: 2, Points: [2]float64{4, 0}})
				if (got.Score == all) != fits || got.Bound < got.Score || !got.Proved && !g.countsPoints() {
					t.Errorf("%s to %d places, ending in %s: got %+v", rules.Ranking, places, last, got)
				}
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
