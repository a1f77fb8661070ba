package genome_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/games/genome"
)

func must[E any](g genome.Genome[E], err error) genome.Genome[E] {
	if err != nil {
		panic(err)
	}
	return g
}

// later is won by the notation that sorts last.
type later[E any] struct{ genome.Genome[E] }

func (g later[E]) Play(a, b E, _ games.Seed) games.Outcome {
	return games.Decide(float64(strings.Compare(g.Format(a), g.Format(b))), float64(strings.Compare(g.Format(b), g.Format(a))))
}

func (g later[E]) Info() games.Info { return games.Info{Certain: true} }

func conform[E any](t *testing.T, genomes ...genome.Genome[E]) {
	t.Helper()
	for _, g := range genomes {
		gametest.Test(t, later[E]{g})
		entry := g.Random(new(games.Seed(1).Rand()))
		seen := map[string]bool{g.Format(entry): true}
		for neighbour := range g.Neighbours(entry) {
			if seen[g.Format(neighbour)] {
				t.Errorf("%s has the neighbour %s twice, or is its own", g.Format(entry), g.Format(neighbour))
			}
			seen[g.Format(neighbour)] = true
		}
	}
}

func TestEachKeepsTheContractAtItsEdges(t *testing.T) {
	conform(t, must(genome.Allocation(6, 21)), must(genome.Allocation(1, 5)), must(genome.Allocation(9, 1)), must(genome.Allocation(3, 1e9)),
		must(genome.Integers(8, 0, 1)), must(genome.Integers(1, -3, 7)), must(genome.Integers(3, -1e9, 1e9)))
	conform(t, must(genome.Reals(5, 0, 1)), must(genome.Reals(2, -math.Pi, math.Pi)), must(genome.Reals(2, -1e9, 1e9)),
		must(genome.Reals(2, 1e-9, 3e-9)), must(genome.Reals(1, 1000.2, 1000.3)), must(genome.Reals(2, -1, math.Copysign(0, -1))))
	conform(t, must(genome.Letters(8, "RPS")), must(genome.Letters(1, "01")), must(genome.Letters(5, `aA"é→`)))
}

func reads[E any](g genome.Genome[E], err error) func(string) string {
	g = must(g, err)
	return func(line string) string {
		entry, err := g.Parse(line)
		if err != nil {
			return err.Error()
		}
		return g.Format(entry)
	}
}

var (
	allocation, integers = reads(genome.Allocation(3, 10)), reads(genome.Integers(3, -5, 5))
	reals, letters       = reads(genome.Reals(2, -1, 1)), reads(genome.Letters(3, "RPS"))
)

func TestNotation(t *testing.T) {
	for _, c := range [][2]string{
		{allocation("[5 3 2.0]"), "5,3,2"},
		{allocation("5-3-2"), "5,3,2"},
		{allocation("5,3,1"), "adds up to 9, not 10"},
		{allocation("11,-1,0"), `part 1: "11" is not from 0 to 10`},
		{integers("1 -2 −3"), "1,-2,-3"},
		{integers("1,2"), "an entry is 3 numbers, and this has 2"},
		{integers("1,2.5,3"), `gene 2: "2.5" is not a whole number`},
		{integers("1,,3"), `gene 2: "" is not a number`},
		{reals("-0.0; .123456789"), "0,0.123456789"},
		{reals("1E-05,1"), "1e-05,1"},
		{reals("NaN,0"), `gene 1: "NaN" is not a number`},
		{reals("0x1p-2,0"), `gene 1: "0x1p-2" is not a number`},
		{reals("0,1e999"), `gene 2: "1e999" is not from -1 to 1`},
		{letters(" r P s"), "RPS"},
		{letters("RPX"), `letter 3: "X" is not one of "RPS"`},
		{letters("RP"), "an entry is 3 letters, and this has 2"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("5,3,2")
	f.Add("[1e-3; -0]")
	f.Fuzz(func(t *testing.T, line string) {
		for _, read := range []func(string) string{allocation, integers, reals, letters} {
			if once := read(line); !strings.Contains(once, " ") && read(once) != once {
				t.Errorf("%q reads as %s, and that as %s", line, once, read(once))
			}
		}
	})
}

func refusal[E any](_ genome.Genome[E], err error) string { return fmt.Sprint(err) }

func TestImpossibleShapesAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{refusal(genome.Allocation(0, 5)), "length must be from 1"},
		{refusal(genome.Allocation(2, 0)), "total must be from 1"},
		{refusal(genome.Integers(2, 3, 3)), "min must be below max"},
		{refusal(genome.Integers(2, 0, 2e9)), "min and max must be from"},
		{refusal(genome.Reals(2, 0, math.NaN())), "min and max must be from"},
		{refusal(genome.Reals(2, math.Inf(-1), 0)), "min and max must be from"},
		{refusal(genome.Reals(2, 1e8, 1e8+1e-6)), "too close"},
		{refusal(genome.Letters(2, "A")), "must be from 2"},
		{refusal(genome.Letters(2, "A,B,C")), `"," twice`},
		{refusal(genome.Letters(2, "A B")), "only visible"},
	} {
		if !strings.Contains(c[0], c[1]) {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestRealsStayShortAndReachTheirBounds(t *testing.T) {
	g, rng := must(genome.Reals(1, 0.2, 0.3)), games.Seed(1).Rand()
	entry, seen := g.Random(&rng), map[string]bool{}
	for range 2000 {
		entry = g.Mutate(entry, &rng)
		if seen[g.Format(entry)] = true; len(g.Format(entry)) > len("0.23456") {
			t.Fatalf("%s is off the grid", g.Format(entry))
		}
	}
	if !seen["0.2"] || !seen["0.3"] || len(seen) < 1000 {
		t.Errorf("a walk saw %d numbers; 0.2: %t, 0.3: %t", len(seen), seen["0.2"], seen["0.3"])
	}
}

func TestLettersAreCountedUnderNamesOfTheirOwn(t *testing.T) {
	g := must(genome.Letters(4, "R7aA?"))
	var names []string
	for _, trait := range g.Traits() {
		names = append(names, trait.Name)
	}
	values := []float64{9, 9, 9, 9, 9}
	g.Profile("RAR?", values)
	if got := strings.Join(names, " "); got != "count_r count_7 letter_3 letter_4 letter_5" || !slices.Equal(values, []float64{2, 0, 0, 1, 1}) {
		t.Errorf("the traits are %s, with the values %v", got, values)
	}
}
