package blotto

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/kernel"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
)

// realField reads a round of FiveThirtyEight's Battle for Riddler Nation, which is not ours to ship.
func realField(tb testing.TB, g *game, round int) []Entry {
	tb.Helper()
	path := fmt.Sprintf("../../../shared/fields/riddler-%d.csv", round)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		tb.Skipf("%s is absent", path)
	}
	return readField(tb, g, path)
}

func readField(tb testing.TB, g *game, path string) []Entry {
	tb.Helper()
	file, err := roster.Open(path, roster.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	entrants, err := roster.Read[Entry](file, g)
	if err != nil {
		tb.Fatal(err)
	}
	return entrants.Entries()
}

func standings(t *testing.T, g *game, field []Entry) (records []games.Outcome, scores []float64) {
	t.Helper()
	records, err := arena.RoundRobin(t.Context(), games.CapabilitiesOf(g), field, arena.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records {
		scores = append(scores, games.ByWinsAndTies.Score(record))
	}
	return records, scores
}

func spell(o games.Outcome) string { return fmt.Sprintf("%v-%v-%v", o.Wins, o.Ties, o.Losses) }

func TestRealWinners(t *testing.T) {
	winners := []string{"3,5,8,10,13,1,26,30,2,2", "0,1,2,16,21,3,2,1,32,22", "0,0,12,1,1,23,3,3,33,24"}
	for _, c := range []struct {
		rules        Rules
		round, valid int
		record       string
	}{
		{DefaultRules(), 1, 1349, "1132-9-207"},
		{DefaultRules(), 2, 902, "727-5-169"},
		{DefaultRules(), 3, 1321, "967-25-328"},
		{RiddlerRules(), 1, 1387, "1162-10-214"},
		{RiddlerRules(), 2, 932, "751-5-175"},
		{RiddlerRules(), 3, 1393, "1021-25-346"},
	} {
		g := open(t, c.rules)
		field := realField(t, g, c.round)
		records, scores := standings(t, g, field)
		first := slices.Index(scores, slices.Max(scores))
		if len(field) != c.valid || g.Format(field[first]) != winners[c.round-1] || spell(records[first]) != c.record {
			t.Errorf("%+v: %s wins with %s among %d", c, g.Format(field[first]), spell(records[first]), len(field))
		}
	}
}

func TestRoundTwoFinishesInItsPublishedOrder(t *testing.T) {
	g := open(t, RiddlerRules())
	_, scores := standings(t, g, realField(t, g, 2))
	for i := 1; i < len(scores); i++ {
		if scores[i] > scores[i-1] {
			t.Fatalf("entry %d scores %v, above the %v before it", i+1, scores[i], scores[i-1])
		}
	}
}

// realOptima are the best replies to each round, under the default rules.
var realOptima = []struct{ entry, record string }{
	{"0,6,7,12,12,21,3,32,3,4", "1238-4-107"},
	{"0,0,12,0,3,23,3,5,32,22", "767-6-129"},
	{"0,5,7,2,2,22,2,22,33,5", "1009-11-301"},
	{"0,0,1,13,18,0,1,2,34,31", "806-10-122"},
}

func TestClimbsFindTheRealOptima(t *testing.T) {
	g, rng := open(t, DefaultRules()), games.Seed(1).Rand()
	for round, optimum := range realOptima {
		b := g.newBatch(realField(t, g, round+1))
		rows := []games.Row[Entry]{{Entry: parse(t, g, optimum.entry), To: len(b.opponents)}}
		if b.Play(rows, 1, nil); spell(rows[0].Total) != optimum.record {
			t.Errorf("round %d: %s has %s, want %s", round+1, optimum.entry, spell(rows[0].Total), optimum.record)
		}
		reaches := func(start Entry) bool {
			return b.score(b.Improve(start, &rng)) == games.ByWinsAndTies.Score(rows[0].Total)
		}
		if !slices.ContainsFunc(genomes(g, 500, &rng), reaches) {
			t.Errorf("round %d: no climb reaches the optimum", round+1)
		}
	}
}

// BenchmarkProve proves the other rounds, which take too long for a test.
func TestProveRoundOne(t *testing.T) {
	if testing.Short() || !kernel.HasSIMD {
		t.Skip("takes several seconds without SIMD")
	}
	g := open(t, DefaultRules())
	proof := prove(t.Context(), t, g, realField(t, g, 1), parse(t, g, "3,5,8,10,13,1,26,30,2,2"), 0, nil)
	if !proof.Proved || g.Format(proof.Entry) != realOptima[0].entry {
		t.Errorf("got %+v", proof)
	}
}

func BenchmarkProve(b *testing.B) {
	g := open(b, DefaultRules())
	for round, optimum := range realOptima {
		b.Run(fmt.Sprint("round ", round+1), func(b *testing.B) {
			field := realField(b, g, round+1)
			for b.Loop() {
				proof := prove(b.Context(), b, g, field, parse(b, g, optimum.entry), 0, nil)
				if !proof.Proved || g.Format(proof.Entry) != optimum.entry {
					b.Fatalf("got %+v", proof)
				}
			}
		})
	}
}

// BenchmarkImprove times a climb from a random entry, and reports how many reach the optimum.
func BenchmarkImprove(b *testing.B) {
	g := open(b, DefaultRules())
	for round, optimum := range realOptima {
		b.Run(fmt.Sprint("round ", round+1), func(b *testing.B) {
			field, rng := g.newBatch(realField(b, g, round+1)), games.Seed(1).Rand()
			best, reached := field.score(parse(b, g, optimum.entry)), 0
			for b.Loop() {
				if field.score(field.Improve(g.Random(&rng), &rng)) == best {
					reached++
				}
			}
			b.ReportMetric(100*float64(reached)/float64(b.N), "%optimal")
		})
	}
}
